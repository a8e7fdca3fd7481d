import type { KvQuery, KvStorage, KvWrite } from '../runtime/host.ts'
import { compareBytes, pageOf, pageStart } from './kv-pages.ts'

interface Entry {
  value: string
  generation: string
  expiresAt: number
}

class Store {
  readonly entries = new Map<string, Entry>()
  /** The keys in the order of their bytes, until one is added. It may hold keys that have gone since. */
  sorted: string[] | undefined
  /** The size at which expired entries are next removed, which keeps that work linear in the writes. */
  sweepAt = 1024

  find(key: string): Entry | undefined {
    const entry = this.entries.get(key)
    if (!entry || entry.expiresAt > Date.now()) return entry
    this.entries.delete(key)
    return undefined
  }

  set(key: string, entry: Entry): void {
    if (!this.entries.has(key)) this.sorted = undefined
    this.entries.set(key, entry)
    if (this.entries.size < this.sweepAt) return
    for (const other of this.entries.keys()) this.find(other)
    this.sweepAt = 2 * this.entries.size + 1024
  }

  keysFrom(start: string, prefix: string, count: number): string[] {
    this.sorted ??= [...this.entries.keys()]
      .map((key) => Buffer.from(key))
      .sort(Buffer.compare)
      .map(String)
    const { sorted } = this
    let at = 0
    for (let end = sorted.length; at < end; ) {
      const middle = (at + end) >>> 1
      if (compareBytes(sorted[middle], start) < 0) at = middle + 1
      else end = middle
    }
    const keys: string[] = []
    for (; keys.length < count && sorted[at]?.startsWith(prefix); at++) if (this.find(sorted[at])) keys.push(sorted[at])
    return keys
  }
}

/** KV that lasts as long as the process. */
export class MemoryStorage implements KvStorage {
  private readonly stores = new Map<string, Store>()
  private generation = 0

  async get(store: string, key: string) {
    return this.open(store).find(key)
  }

  async put(name: string, key: string, { value, ttlSeconds, condition, generation }: KvWrite) {
    const store = this.open(name)
    const current = store.find(key)
    if (condition === 'absent' ? current : condition === 'generation' && current?.generation !== generation) {
      return 'conflict'
    }
    const expiresAt = ttlSeconds > 0 ? Date.now() + ttlSeconds * 1000 : Number.POSITIVE_INFINITY
    store.set(key, { value, generation: `${++this.generation}`, expiresAt })
    return 'stored'
  }

  async delete(store: string, key: string): Promise<void> {
    this.open(store).entries.delete(key)
  }

  async list(store: string, query: KvQuery) {
    return pageOf(this.open(store).keysFrom(pageStart(query), query.prefix, query.limit + 1), query.limit)
  }

  private open(name: string): Store {
    const store = this.stores.get(name) ?? new Store()
    this.stores.set(name, store)
    return store
  }
}
