import { includeBytes } from 'fastly:experimental'
import { KVStore } from 'fastly:kv-store'
import { sliceBounds, storedAsset } from '../runtime/assets.ts'
import type { HostAsset, KvStorage } from '../runtime/host.ts'
import type { AssetStore } from './bindings.ts'
import { Body } from './body.ts'
import { primitives } from './primitives.ts'

interface File {
  tag: string
  size: number
  /** The bytes of an embedded file, or the KV Store that holds an uploaded one under its tag. */
  source: Uint8Array | string
}

function bodyOf(message: Pick<Response, 'body'>, length: number): Body {
  return new Body(message, ['content-length', `${length}`])
}

function inMemory(content: Uint8Array, etag: string, from: number, to: number): HostAsset {
  const part = content.subarray(...sliceBounds(content.length, from, to))
  return { size: content.length, etag, body: bodyOf(new Response(part as Uint8Array<ArrayBuffer>), part.length) }
}

/** An app's asset stores: its folders, and else the KV stores. js-compute includes files only in module code. */
export class Assets {
  private readonly folders = new Map<string, Map<string, File>>()

  constructor(stores: AssetStore[]) {
    for (const { name, kvStore, files } of stores) {
      const folder = new Map<string, File>()
      for (const [key, tag, size] of files)
        folder.set(key, { tag, size, source: kvStore || includeBytes(`assets/${tag}`) })
      this.folders.set(name, folder)
    }
  }

  async lookup(kv: KvStorage, store: string, key: string, from: number, to: number): Promise<HostAsset | undefined> {
    const folder = this.folders.get(store)
    if (!folder) {
      const stored = await storedAsset(kv, primitives, store, key)
      return stored && inMemory(stored.content, stored.etag, from, to)
    }
    const file = folder.get(key)
    if (!file) return undefined
    const { tag, size, source } = file
    const etag = `"${tag}"`
    if (typeof source !== 'string') return inMemory(source, etag, from, to)
    const entry = await new KVStore(source).get(tag)
    if (!entry) throw new Error('the file has not been uploaded to the KV Store')
    if (from === 0 && to >= size) return { size, etag, body: bodyOf(entry, size) }
    return inMemory(new Uint8Array(await entry.arrayBuffer()), etag, from, to)
  }
}
