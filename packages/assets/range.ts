import { lowerCase, parseDigits } from '../ascii/ascii.ts'

/** The arguments of `slice`: a negative `from` counts from the end. */
export interface Range {
  from: number
  to: number
}

/** Reads a `Range` header with one range. Any other is ignored, as RFC 9110 allows, and the whole asset is sent. */
export function parseRange(header: string): Range | undefined {
  const unit = 'bytes='
  const dash = header.indexOf('-')
  if (dash < 0 || !lowerCase(header).startsWith(unit)) return undefined
  const first = parseDigits(header.slice(unit.length, dash), 10)
  const last = dash + 1 === header.length ? Infinity : parseDigits(header.slice(dash + 1), 10)
  if (first <= last) return { from: first, to: last + 1 }
  // What is left is a count of last bytes. No file satisfies a count of 0.
  const isSuffix = dash === unit.length && dash + 1 < header.length && last >= 0
  return isSuffix ? { from: last === 0 ? Infinity : -last, to: Infinity } : undefined
}
