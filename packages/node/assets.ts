import { createHash } from 'node:crypto'
import { createReadStream, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs'
import { isAbsolute, join, resolve, sep } from 'node:path'
import { entityTag, sliceBounds, storedAsset } from '../runtime/assets.ts'
import type { KvStorage } from '../runtime/host.ts'
import { type Body, MemoryBody, StreamBody } from './body.ts'
import { primitives } from './primitives.ts'

// A file up to this size is served from memory, while the cache has room.
const maxCachedFile = 256 << 10
const maxCachedBytes = 32 << 20
const chunkBytes = 256 << 10
const maxLinks = 8

export interface FoundAsset {
  size: number
  etag: string
  body: Body
}

/** What was learnt from a file, which holds for as long as it stays the same. */
interface KnownFile {
  stats: Stats
  /** Where the path leads, inside the store. */
  realPath: string
  read: Promise<{ etag: string; content?: Buffer }>
  cachedBytes: number
}

function inMemory(content: Uint8Array, etag: string, from: number, to: number): FoundAsset {
  return {
    size: content.length,
    etag,
    body: new MemoryBody(content.subarray(...sliceBounds(content.length, from, to))),
  }
}

/** An app's asset stores: its folders, and else the KV stores. */
export class Assets {
  private readonly folders: Map<string, string>
  private readonly known = new Map<string, KnownFile>()
  private cachedBytes = 0

  /** A folder that is not absolute is beside the server's file. */
  constructor(folders: [store: string, folder: string][]) {
    this.folders = new Map(folders.map(([store, folder]) => [store, realpathSync(resolve(__dirname, folder))]))
  }

  async lookup(kv: KvStorage, store: string, key: string, from: number, to: number): Promise<FoundAsset | undefined> {
    const folder = this.folders.get(store)
    if (folder === undefined) {
      const stored = await storedAsset(kv, primitives, store, key)
      return stored && inMemory(stored.content, stored.etag, from, to)
    }
    const file = this.find(folder, key)
    if (!file) return undefined
    const { etag, content } = await file.read
    if (content) return inMemory(content, etag, from, to)
    const { size } = file.stats
    const [start, end] = sliceBounds(size, from, to)
    if (start === end) return { size, etag, body: new MemoryBody(new Uint8Array(0)) }
    const stream = createReadStream(file.realPath, { start, end: end - 1, highWaterMark: chunkBytes })
    // The body reports a failure as a stream that closed early.
    stream.on('error', () => {})
    return { size, etag, body: new StreamBody(stream, end - start) }
  }

  /** A stat costs less than the trip through the thread pool that would keep it off this thread. */
  private find(folder: string, key: string): KnownFile | undefined {
    const path = join(folder, key)
    try {
      const stats = statSync(path, { throwIfNoEntry: false })
      if (!stats?.isFile()) return undefined
      const known = this.known.get(path)
      if (known && isSame(known.stats, stats)) return known
      const realPath = resolveWithin(folder, key)
      return realPath === undefined || doublesBack(folder, key) ? undefined : this.learn(path, realPath, stats)
    } catch {
      // Such as a path that goes through a file, or a loop of links.
      return undefined
    }
  }

  private learn(path: string, realPath: string, stats: Stats): KnownFile {
    this.forget(path)
    const keeps = stats.size <= maxCachedFile && this.cachedBytes + stats.size <= maxCachedBytes
    const known = { stats, realPath, read: digest(realPath, keeps), cachedBytes: keeps ? stats.size : 0 }
    this.cachedBytes += known.cachedBytes
    this.known.set(path, known)
    known.read.catch(() => this.forget(path))
    return known
  }

  private forget(path: string): void {
    this.cachedBytes -= this.known.get(path)?.cachedBytes ?? 0
    this.known.delete(path)
  }
}

/** Follows links as Go's `os.Root` does for a build: none may be absolute or step out of the folder, even to come back. */
function resolveWithin(folder: string, key: string): string | undefined {
  const reached: string[] = []
  const ahead = key.split('/')
  let links = 0
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const path = join(folder, ...reached, name)
    if (name === '' || name === '.') continue
    if (name === '..') {
      if (reached.pop() === undefined) return undefined
    } else if (lstatSync(path).isSymbolicLink()) {
      const target = readlinkSync(path)
      if (isAbsolute(target) || ++links > maxLinks) return undefined
      ahead.unshift(...target.split(sep))
    } else reached.push(name)
  }
  return join(folder, ...reached)
}

/** Whether links lead a key through one folder twice. There is no end to such keys, so a build has none. */
function doublesBack(folder: string, key: string): boolean {
  const passed = key.split('/').map((_, depth, names) => resolveWithin(folder, names.slice(0, depth).join('/')))
  return new Set(passed).size < passed.length
}

function isSame(a: Stats, b: Stats): boolean {
  return a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs
}

async function digest(path: string, keeps: boolean): KnownFile['read'] {
  const sum = createHash('sha256')
  const chunks: Buffer[] = []
  for await (const chunk of createReadStream(path, { highWaterMark: chunkBytes })) {
    sum.update(chunk)
    if (keeps) chunks.push(chunk)
  }
  return { etag: entityTag(sum.digest('hex')), content: keeps ? Buffer.concat(chunks) : undefined }
}
