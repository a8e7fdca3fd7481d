// What the JavaScript hosts share of the asset operation.

import type { KvStorage, Primitives } from './host.ts'
import { encodeUtf8, exceedsBytes } from './utf8.ts'

const longestKvKey = 300

/** An entity tag is the first half of the content's SHA-256. */
export function entityTag(hexDigest: string): string {
  return `"${hexDigest.slice(0, 32)}"`
}

/** The offsets at which `slice(from, to)` starts and ends. */
export function sliceBounds(size: number, from: number, to: number): [start: number, end: number] {
  const offset = (at: number) => Math.min(Math.max(at < 0 ? size + at : at, 0), size)
  return [offset(from), Math.max(offset(from), offset(to))]
}

/** An asset in a KV store. A string is served as its text, and any other value as its JSON. */
export async function storedAsset(kv: KvStorage, primitives: Primitives, store: string, key: string) {
  const entry = exceedsBytes(key, longestKvKey) ? undefined : await kv.get(store, key)
  if (!entry) return undefined
  const text: string = entry.value.startsWith('"') ? JSON.parse(entry.value) : entry.value
  return { content: encodeUtf8(text), etag: entityTag(primitives.sha256(text, 'hex')) }
}
