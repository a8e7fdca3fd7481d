import { pulseError } from './errors.ts'

/** How many arrays and objects may nest. */
export const maxDepth = 256

/** `JSON.parse`, with Pulse's bound on nesting and its error. */
export function parseJson(text: string, code: 'BODY_DECODE' | 'SCHEMA_JSON_MALFORMED'): unknown {
  try {
    const value = JSON.parse(text)
    if (isShallow(text, value)) return value
  } catch {
    // The engine's message would quote the text.
  }
  throw pulseError(code, 'the body is not valid JSON')
}

/** `JSON.stringify`, with the same bound. It gives `undefined` for a value that JSON leaves out. */
export function stringifyJson(value: unknown): string | undefined {
  const text: string | undefined = JSON.stringify(value)
  if (text === undefined || isShallow(text, value)) return text
  throw new TypeError('the value is circular or nests too deeply')
}

/**
 * Walking the value costs a fraction of reading the text, but cannot show what a repeated key dropped or
 * `toJSON` made. Each opening bracket that it does not account for adds at most one level.
 */
function isShallow(text: string, value: unknown): boolean {
  if (text.length <= 2 * maxDepth) return true
  const brackets = count(text, '{') + count(text, '[')
  if (brackets <= maxDepth) return true
  const tally = { containers: 0, depth: 0 }
  if (typeof value === 'object' && value !== null) measure(value, 1, tally)
  return tally.depth + brackets - tally.containers <= maxDepth || depthOfText(text) <= maxDepth
}

function count(text: string, character: string): number {
  let found = 0
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) found++
  return found
}

function measure(container: object, depth: number, tally: { containers: number; depth: number }): void {
  if ((container as { toJSON?: unknown }).toJSON) return
  tally.containers++
  if (depth > tally.depth) tally.depth = depth
  if (depth > maxDepth) return
  if (Array.isArray(container)) {
    for (let at = 0; at < container.length; at++) {
      const item = container[at]
      if (typeof item === 'object' && item !== null) measure(item, depth + 1, tally)
    }
  } else {
    for (const key in container) {
      const member = (container as Record<string, unknown>)[key]
      if (typeof member === 'object' && member !== null) measure(member, depth + 1, tally)
    }
  }
}

function depthOfText(json: string): number {
  let depth = 0
  let deepest = 0
  for (let at = 0; at < json.length; at++) {
    const character = json[at]
    if (character === '"') {
      while (json[++at] !== '"') if (json[at] === '\\') at++
    } else if (character === '{' || character === '[') deepest = Math.max(deepest, ++depth)
    else if (character === '}' || character === ']') depth--
  }
  return deepest
}
