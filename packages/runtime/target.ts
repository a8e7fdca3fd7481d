// The request target, and the URLs that an app hands to fetches and redirects.

import { encodeUtf8 } from './utf8.ts'

const plainTarget = /^(?:\/(?![.%])[\w\-.~!$&()*+,;=:@%]*)+(?:\?[\w\-.~!$&()*+,;=:@%/?[\]]*)?$/
const absoluteUrl = /^([^:]*):\/\/([^/\\?#]*)/
const escapedInPath = /[^!-~]|["#<>?`{}]/g
const escapedInQuery = /[^!-~]|["#<>']/g
const dotSegment = /^(?:\.|%2e){1,2}$/i
const hostAndPort = /^([\w.-]+|\[[\da-f:.]{2,}\])(?::(\d*))?$/i

/** The normal form of an origin, or `undefined` if the authority is not a host and port. */
function originOf(scheme: string, authority: string): string | undefined {
  const found = hostAndPort.exec(authority)
  if (!found) return undefined
  const usualPort = scheme === 'https' ? 443 : 80
  const port = found[2] ? Number(found[2]) : usualPort
  return port > 65535 ? undefined : `${scheme}://${found[1].toLowerCase()}${port === usualPort ? '' : `:${port}`}`
}

/** A request's URL, as a URL parser gives it. */
export interface Location {
  origin: string
  /** Escaped, and with no dot segment. */
  path: string
  /** With its question mark, or empty. */
  query: string
}

let last: { scheme: string; host: string; origin: string | undefined } | undefined

/** Gives `undefined` for a bad request. */
export function locate(scheme: string, host: string, target: string): Location | undefined {
  if (last?.host !== host || last.scheme !== scheme) last = { scheme, host, origin: originOf(scheme, host) }
  const { origin } = last
  if (origin === undefined) return undefined
  if (plainTarget.test(target)) {
    const mark = target.indexOf('?')
    return mark < 0
      ? { origin, path: target, query: '' }
      : { origin, path: target.slice(0, mark), query: target.slice(mark) }
  }
  const { path, query } = escapeTarget(target)
  return { origin, path: resolveDots(path), query }
}

function escapeByte(byte: number): string {
  return `%${byte.toString(16).toUpperCase().padStart(2, '0')}`
}

function escapeLatin1(character: string): string {
  return escapeByte(character.charCodeAt(0))
}

/** Percent-encodes all that is not ASCII, as UTF-8. Existing escapes stay. */
export function escapeNonAscii(text: string): string {
  return text.replace(/[\x80-\uffff]+/g, (run) => Array.from(encodeUtf8(run), escapeByte).join(''))
}

function resolveDots(path: string): string {
  const kept: string[] = []
  const segments = path.split('/').slice(1)
  for (const [at, segment] of segments.entries()) {
    const isDots = dotSegment.test(segment)
    if (isDots && segment.replace(/%2e/gi, '.') === '..') kept.pop()
    if (!isDots || at === segments.length - 1) kept.push(isDots ? '' : segment)
  }
  return `/${kept.join('/')}`
}

function escapeTarget(target: string): { path: string; query: string } {
  const [, path, query = ''] = /^([^?#]*)(\?[^#]*)?/.exec(target) as RegExpExecArray
  const slashed = path.replaceAll('\\', '/')
  return {
    path: (slashed.startsWith('/') ? slashed : `/${slashed}`).replace(escapedInPath, escapeLatin1),
    query: query.replace(escapedInQuery, escapeLatin1),
  }
}

/** The segments of a path that starts with a slash. One trailing slash is ignored. */
export function splitPath(path: string): string[] {
  const segments: string[] = []
  for (let start = 1; start < path.length; ) {
    const slash = path.indexOf('/', start)
    const end = slash < 0 ? path.length : slash
    segments.push(path.slice(start, end))
    start = end + 1
  }
  return segments
}

/** A segment that does not decode stays as sent. */
export function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    return segment
  }
}

/** Drops what a URL parser ignores: controls and spaces at the ends, and tabs and line breaks anywhere. */
function stripBlanks(url: string): string {
  if (!/[^!-\uffff]/.test(url)) return url
  let end = url.length
  while (end > 0 && url[end - 1] <= ' ') end--
  return url.slice(0, end).replace(/^[^!-\uffff]+|[\t\n\r]/g, '')
}

/** A URL as it is sent, or `undefined` if it may not be fetched. */
export function normalizeFetchUrl(given: string, origins: string[] | null): string | undefined {
  const url = stripBlanks(given)
  const [start, rawScheme, authority] = absoluteUrl.exec(url) ?? ['', '', '']
  const scheme = rawScheme.toLowerCase()
  const origin = scheme === 'http' || scheme === 'https' ? originOf(scheme, authority) : undefined
  if (origin === undefined || (origins && !origins.includes(origin))) return undefined
  const target = url.slice(start.length)
  if (plainTarget.test(target)) return origin + target
  const { path, query } = escapeTarget(escapeNonAscii(target))
  return resolveDots(path) === path ? origin + path + query : undefined
}
