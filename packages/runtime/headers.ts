import { pulseError } from './errors.ts'
import type { HeaderLines } from './host.ts'

/** The code of the error for a bad header, which depends on where it was going. */
export type HeaderUse = 'RESPONSE_ENCODE' | 'FETCH_URL_INVALID'

const token = /^[\w!#$%&'*+.^`|~-]+$/
const plainValue = /^[!-~](?:[ -~]*[!-~])?$/
const allowedValue = /^[\t -~\x80-\xff]*$/

function invalid(use: HeaderUse): Error {
  return pulseError(use, 'a header is invalid')
}

function checkedName(name: unknown, use: HeaderUse): string {
  const text = `${name}`
  if (!token.test(text)) throw invalid(use)
  return text.toLowerCase()
}

export function checkedValue(value: unknown, use: HeaderUse): string {
  const text = `${value}`
  if (plainValue.test(text)) return text
  if (!allowedValue.test(text)) throw invalid(use)
  return trimBlanks(text)
}

/** Unlike `trim`, it leaves the byte 0xA0. */
export function trimBlanks(text: string): string {
  let start = 0
  let end = text.length
  while (start < end && (text[start] === ' ' || text[start] === '\t')) start++
  while (start < end && (text[end - 1] === ' ' || text[end - 1] === '\t')) end--
  return text.slice(start, end)
}

/** Checks headers that an app gave as a record, or as pairs in an array, a Map or the like. */
export function checkedLines(headers: unknown, use: HeaderUse): HeaderLines {
  const lines: HeaderLines = []
  if (headers === undefined || headers === null) return lines
  if (typeof headers !== 'object' && typeof headers !== 'function') throw invalid(use)
  for (const pair of Symbol.iterator in headers ? (headers as Iterable<unknown>) : Object.entries(headers)) {
    if (!Array.isArray(pair) || pair.length !== 2) throw invalid(use)
    lines.push(checkedName(pair[0], use), checkedValue(pair[1], use))
  }
  return lines
}

/** One header's value as Fetch gives it, from lines with names in any case. */
export function joinedValue(lines: HeaderLines, name: string): string | undefined {
  let value: string | undefined
  for (let at = 0; at < lines.length; at += 2) {
    const candidate = lines[at]
    if (candidate.length !== name.length || (candidate !== name && candidate.toLowerCase() !== name)) continue
    value = value === undefined ? lines[at + 1] : value + separator(name) + lines[at + 1]
  }
  return value
}

function separator(name: string): string {
  return name === 'cookie' ? '; ' : ', '
}

/** Headers as Fetch lists them: lower-case, sorted, and with repeats joined, except those of `set-cookie`. */
export function sortedPairs(lines: HeaderLines, joiner?: string): [string, string][] {
  const all: [string, string][] = []
  for (let at = 0; at < lines.length; at += 2) all.push([lines[at].toLowerCase(), lines[at + 1]])
  all.sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0))
  const pairs: [string, string][] = []
  for (const [name, value] of all) {
    const last = pairs.at(-1)
    if (last?.[0] === name && name !== 'set-cookie') last[1] += (joiner ?? separator(name)) + value
    else pairs.push([name, value])
  }
  return pairs
}

/** The headers that `ctx.header` holds for whichever response ends the request. */
export class StagedHeaders {
  private staged: { name: string; value: string; append: boolean }[] = []

  add(rawName: unknown, rawValue: unknown, wantsAppend: boolean): void {
    const name = checkedName(rawName, 'RESPONSE_ENCODE')
    const value = checkedValue(rawValue, 'RESPONSE_ENCODE')
    const append = wantsAppend || name === 'set-cookie' || name === 'vary'
    if (!append && this.staged.length > 0) this.staged = this.staged.filter((header) => header.name !== name)
    this.staged.push({ name, value, append })
  }

  /** A response's own header wins over a staged one, unless that was appended. */
  mergedWith(own: HeaderLines): HeaderLines {
    const lines = own.slice()
    for (const { name, value, append } of this.staged) {
      if (append || joinedValue(own, name) === undefined) lines.push(name, value)
    }
    return lines
  }
}
