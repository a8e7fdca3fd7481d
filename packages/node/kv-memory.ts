import type { KvQuery, KvStorage, KvWrite } from '../runtime/host.ts'
import { compareBytes, pageOf, pageStart } from './kv-pages.ts'

interface Entry {
  value: string
  generation: string
  expiresAt: number
}

/** Past this many new keys, sorting anew is quicker than inserting each. */
const maxInsertions = 1024

class Store {
  readonly entries = new Map<string, Entry>()
  /** The keys in the order of their bytes, as of the last listing. It may hold keys that have gone since. */
  private sorted: string[] | undefined
  private addedSince: string[] = []
  /** The size at which expired entries are next removed, which keeps that work linear in the writes. */
  private sweepAt = 1024

  find(key: string): Entry | undefined {
    const entry = this.entries.get(key)
    if (!entry || entry.expiresAt > Date.now()) return entry
    this.entries.delete(key)
    return undefined
  }

  set(key: string, entry: Entry): void {
    if (this.sorted && !this.entries.has(key) && this.addedSince.push(key) > maxInsertions) this.sorted = undefined
    this.entries.set(key, entry)
    if (this.entries.size < this.sweepAt) return
    for (const other of this.entries.keys()) this.find(other)
    this.sweepAt = 2 * this.entries.size + 1024
  }

  keysFrom(start: string, prefix: string, count: number): string[] {
    const sorted = this.sortedKeys()
    const keys: string[] = []
    for (let at = placeOf(start, sorted); keys.length < count && sorted[at]?.startsWith(prefix); at++) {
      if (this.find(sorted[at])) keys.push(sorted[at])
    }
    return keys
  }

  private sortedKeys(): string[] {
    const added = this.addedSince.splice(0)
    if (!this.sorted || this.sorted.length > 2 * this.entries.size) {
      const keys = Array.from(this.entries.keys(), (key) => Buffer.from(key))
      this.sorted = keys.sort(Buffer.compare).map(String)
      return this.sorted
    }
    for (const key of added) {
      const at = placeOf(key, this.sorted)
      if (this.sorted[at] !== key) this.sorted.splice(at, 0, key)
    }
    return this.sorted
  }
}

/** The index of the first key that does not sort before the given one. */
function placeOf(key: string, sorted: string[]): number {
  let at = 0
  for (let end = sorted.length; at < end; ) {
    const middle = (at + end) >>> 1
    if (compareBytes(sorted[middle], key) < 0) at = middle + 1
    else end = middle
  }
  return at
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
