// HTTP rules that every JavaScript host applies.

import type { Exchange, Failure, HeaderLines, Reply } from './host.ts'
import { oneLine } from './report.ts'

const hopByHop = new Set([
  'connection',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
])

export const jsonType = 'application/json; charset=utf-8'
export const textType = 'text/plain; charset=utf-8'

const reasonPhrases: Record<number, string> = {
  500: 'Internal Server Error',
  502: 'Bad Gateway',
  503: 'Service Unavailable',
  504: 'Gateway Timeout',
}

export const levelNames = ['off', 'error', 'warn', 'info', 'debug']

export function hasNoBody(status: number): boolean {
  return status === 204 || status === 205 || status === 304
}

/** The first value of a header among lines with lower-case names. */
export function firstValue(lines: HeaderLines, name: string): string | undefined {
  for (let at = 0; at < lines.length; at += 2) if (lines[at] === name) return lines[at + 1]
  return undefined
}

export function isGzip(lines: HeaderLines): boolean {
  const encoding = firstValue(lines, 'content-encoding')
  return encoding !== undefined && /^(x-)?gzip$/i.test(encoding)
}

/** An origin's headers in lower case, without those about its connection or those that `connection` names. */
export function endToEnd(received: HeaderLines): HeaderLines {
  const lines: HeaderLines = []
  let named = ''
  for (let at = 0; at < received.length; at += 2) {
    const name = received[at].toLowerCase()
    const value = received[at + 1]
    if (!hopByHop.has(name)) lines.push(name, value)
    else if (name === 'connection' && value !== 'keep-alive') named += `,${value}`
  }
  if (named === '') return lines
  const dropped = new Set(named.split(',').map((name) => name.trim().toLowerCase()))
  return lines.filter((_, at) => !dropped.has(lines[at & ~1]))
}

/** An app's headers without those that the host sets itself. */
export function withoutFraming(lines: HeaderLines): HeaderLines {
  const kept: HeaderLines = []
  for (let at = 0; at < lines.length; at += 2) {
    const name = lines[at]
    if (name !== 'content-length' && name !== 'host' && !hopByHop.has(name)) kept.push(name, lines[at + 1])
  }
  return kept
}

/** The answer to one of Pulse's own errors. A 5xx tells the client nothing of the cause. */
export function errorReply(status: number, code: string, message: string, failure: Failure | undefined): Reply {
  const body = JSON.stringify({ error: { code, message: reasonPhrases[status] ?? message } })
  return { status, headers: ['content-type', jsonType], body, stream: undefined, failure }
}

/** How a deployed host writes a log call. */
export function logLine(level: number, message: string): string {
  return `${levelNames[level]}: ${message}`
}

/** What a deployed host logs of a 5xx. The query is left out, as it may hold credentials. */
export function failureMessage({ method, target }: Exchange, status: number, failure: Failure): string {
  const { name, code, message, position } = failure
  const cause = [`${name} ${code}`.trim(), message].filter(Boolean).join(': ')
  return oneLine(
    `${method} ${target.split('?', 1)[0]} failed with ${status}: ${cause}${position && ` (at ${position})`}`,
  )
}
