import { pulseError } from './errors.ts'

/** How many arrays and objects may nest. */
export const maxDepth = 256

/** `JSON.parse`, with Pulse's bound on nesting and its error. */
export function parseJson(text: string, code: 'BODY_DECODE' | 'SCHEMA_JSON_MALFORMED'): unknown {
  try {
    if (!nestsTooDeeply(text)) return JSON.parse(text)
  } catch {
    // The engine's message would quote the text.
  }
  throw pulseError(code, 'the body is not valid JSON')
}

function nestsTooDeeply(text: string): boolean {
  if (text.length <= 2 * maxDepth || !mayNestTooDeeply(text)) return false
  let depth = 0
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at)
    if (unit === 0x22) {
      while (++at < text.length && text.charCodeAt(at) !== 0x22) if (text.charCodeAt(at) === 0x5c) at++
    } else if ((unit | 0x20) === 0x7b) {
      if (++depth > maxDepth) return true
    } else if ((unit | 0x20) === 0x7d) depth--
  }
  return false
}

function mayNestTooDeeply(text: string): boolean {
  let opened = 0
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) {
      if (++opened > maxDepth) return true
    }
  }
  return false
}
