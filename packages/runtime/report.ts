// What a request says about itself: log lines and failures, with its secrets hidden.

import { verdictOf } from './errors.ts'
import type { Failure } from './host.ts'

/** Finds every place of every secret, so that nothing is left of secrets that overlap. */
export function redact(text: string, secrets: Set<string> | undefined): string {
  const places: [start: number, end: number][] = []
  for (const secret of secrets ?? []) {
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1))
      places.push([at, at + secret.length])
  }
  let shown = ''
  let hiddenUntil = 0
  for (const [start, end] of places.sort(([a], [b]) => a - b)) {
    if (start > hiddenUntil || hiddenUntil === 0) shown += `${text.slice(hiddenUntil, start)}<redacted>`
    hiddenUntil = Math.max(hiddenUntil, end)
  }
  return shown + text.slice(hiddenUntil)
}

export function oneLine(text: string): string {
  return text.replace(/[^\t -~\x80-\uffff]/g, (control) => {
    if (control === '\n') return '\\n'
    return control === '\r' ? '\\r' : `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`
  })
}

/** A build's source map puts project files under `app:///`, and Pulse's own under `app:///pulse:`. */
const projectFrame = /^ +at .*?app:\/\/\/(?!pulse:|(?:.*\/)?node_modules\/)(.*:\d+:\d+)\)?$/m

function positionOf(error: unknown): string | undefined {
  const found = error instanceof Error ? projectFrame.exec(`${error.stack}`) : null
  return found?.[1].replace(/(?:%[\dA-F]{2})+/g, (escapes) => new URLSearchParams(`=${escapes}`).get('') ?? '')
}

/** What can be said of any value. A getter that throws leaves a part empty. */
function describe(thrown: unknown, part: 'name' | 'code' | 'message'): string {
  try {
    const isObject = typeof thrown === 'object' && thrown !== null
    const value = isObject ? (thrown as Record<string, unknown>)[part] : part === 'message' && thrown
    return typeof value === 'string' || typeof value === 'number' ? `${value}` : ''
  } catch {
    return ''
  }
}

/** Describes what was thrown. `site` stands in for a value whose stack names no project file. */
export function failureOf(thrown: unknown, site: Error | undefined, secrets: Set<string> | undefined): Failure {
  const verdict = verdictOf(thrown)
  const message = verdict?.message ?? describe(thrown, 'message')
  return {
    name: redact(describe(thrown, 'name'), secrets),
    code: verdict?.code ?? redact(describe(thrown, 'code'), secrets),
    message: redact(verdict?.detail ? `${message}: ${verdict.detail}` : message, secrets),
    // Mapping a stack is slow, and nobody asks for that of a 4xx in production.
    get position() {
      return redact(positionOf(thrown) ?? positionOf(site) ?? '', secrets)
    },
  }
}
