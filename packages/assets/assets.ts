import type { FoundAsset, LookupOptions } from '@pulse-compute/assets'
import type { PulseContext, PulseResponse, ResponseOptions } from '@pulse-compute/runtime'
import { lowerCase } from '../ascii/ascii.ts'
import { type Asset, amend, asset, effect, finish, received, wait } from '../runtime/intrinsics.ts'
import { contentTypeOf } from './content-type.ts'
import { publicPath } from './key.ts'
import { parseRange, type Range } from './range.ts'

/** What one lookup is asked for. */
interface Wanted {
  path: string
  /** The response's headers, by lower-case name and value. */
  headers: string[][]
  ifNoneMatch: string
  ifRange: string
  range: Range | undefined
}

export function lookup(ctx: PulseContext, store: string, key: string, options?: LookupOptions): Promise<FoundAsset> {
  return effect(start(ctx, store, key, options ?? {}))
}

export function respond(found: FoundAsset, options?: ResponseOptions): PulseResponse {
  // These three say what the body is, so another status would make it wrong.
  const fixed = found.status === 206 || found.status === 304 || found.status === 416
  return amend(found, { status: fixed ? undefined : options?.status, headers: options?.headers })
}

async function start(ctx: PulseContext, store: string, key: string, options: LookupOptions): Promise<FoundAsset> {
  if (typeof key !== 'string') throw new TypeError('The key of an asset must be a string')
  const method = options.method ?? 'GET'
  if (!reads(method)) return received(ctx, { status: 405, headers: { allow: 'GET, HEAD' } })
  const path = publicPath(key)
  if (path === '') return received(ctx, { status: 404 })
  const wanted = wantedBy(ctx, path, options)
  if (wanted.range && wanted.ifRange !== '') {
    const current = await wait(asset(ctx, store, path, 0, 0))
    if (current?.etag !== wanted.ifRange) wanted.range = undefined
  }
  // For a HEAD request the host drops the body itself, and needs it for the length.
  const empty = method === 'HEAD' && ctx.req.method !== 'HEAD'
  const to = empty ? 0 : (wanted.range?.to ?? Infinity)
  return finish(asset(ctx, store, path, wanted.range?.from ?? 0, to), (file) => answer(ctx, wanted, file))
}

function reads(method: string): boolean {
  return method === 'GET' || method === 'HEAD'
}

function wantedBy(ctx: PulseContext, path: string, options: LookupOptions): Wanted {
  const conditional = reads(ctx.req.method)
  let ifNoneMatch = conditional ? ctx.req.header('if-none-match') : ''
  let ifRange = ctx.req.header('if-range')
  let range = conditional ? ctx.req.header('range') : ''
  const headers: string[][] = []
  const given = options.headers ?? []
  const pairs: readonly (readonly string[])[] = Array.isArray(given) ? given : Object.entries(given)
  for (let at = 0; at < pairs.length; at++) {
    const name = lowerCase(pairs[at][0])
    const value = pairs[at][1]
    if (name === 'if-none-match') ifNoneMatch = value
    else if (name === 'if-range') ifRange = value
    else if (name === 'range') range = value
    else headers.push([name, value])
  }
  if (options.cacheControl !== undefined) offer(headers, 'cache-control', options.cacheControl)
  return { path, headers, ifNoneMatch: ifNoneMatch ?? '', ifRange: ifRange ?? '', range: parseRange(range ?? '') }
}

/** Adds a header unless the app gave one of that name. */
function offer(headers: string[][], name: string, value: string): void {
  for (let at = 0; at < headers.length; at++) if (headers[at][0] === name) return
  headers.push([name, value])
}

function answer(ctx: PulseContext, wanted: Wanted, file: Asset | undefined): FoundAsset {
  if (!file) return received(ctx, { status: 404 })
  const { size, etag, body } = file
  const { headers, range, ifNoneMatch } = wanted
  offer(headers, 'etag', etag)
  // A tag is quoted hex, so this finds it anywhere in a list, weak or not.
  if (ifNoneMatch === '*' || ifNoneMatch.includes(etag)) return received(ctx, { status: 304, headers })
  if (range && range.from >= size)
    return received(ctx, { status: 416, headers: { 'content-range': `bytes */${size}` } })
  offer(headers, 'content-type', contentTypeOf(wanted.path))
  offer(headers, 'accept-ranges', 'bytes')
  // The last bytes of an empty file are a range that no header can describe.
  if (!range || size === 0) return received(ctx, { status: 200, headers, body })
  const first = range.from < 0 ? Math.max(size + range.from, 0) : range.from
  headers.push(['content-range', `bytes ${first}-${Math.min(range.to, size) - 1}/${size}`])
  return received(ctx, { status: 206, headers, body })
}
