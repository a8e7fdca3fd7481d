import { KVStore } from 'fastly:kv-store'
import type { KvQuery, KvStorage, KvWrite } from '../runtime/host.ts'
import { encodeUtf8 } from '../runtime/utf8.ts'
import type { Bindings } from './bindings.ts'
import { escapeKey, unescapeKey } from './keys.ts'

/** js-compute's failures are all TypeErrors, which differ only in their message. */
function says(error: unknown, words: string): boolean {
  return error instanceof Error && error.message.includes(words)
}

/** KV in Fastly's KV Store. js-compute shows no generations, so a build refuses the calls that need them. */
export class FastlyStorage implements KvStorage {
  constructor(private readonly bindings: Bindings) {}

  async get(store: string, key: string) {
    const entry = await this.open(store).get(escapeKey(key))
    return entry ? { value: new TextDecoder().decode(await entry.arrayBuffer()), generation: '' } : undefined
  }

  async put(store: string, key: string, { value, ttlSeconds, condition }: KvWrite) {
    if (condition === 'generation') throw new Error('js-compute cannot compare generations')
    const mode = condition === 'absent' ? 'add' : undefined
    try {
      await this.open(store).put(escapeKey(key), encodeUtf8(value), { ttl: ttlSeconds || undefined, mode })
      return 'stored'
    } catch (error) {
      if (mode && says(error, 'Precondition failed')) return 'conflict'
      if (mode && says(error, 'Internal error')) return 'unknown'
      throw error
    }
  }

  async delete(store: string, key: string): Promise<void> {
    try {
      await this.open(store).delete(escapeKey(key))
    } catch (error) {
      if (!says(error, 'Not found')) throw error
    }
  }

  async list(store: string, { prefix, cursor, limit }: KvQuery) {
    const page = await this.open(store).list({
      prefix: escapeKey(prefix) || undefined,
      cursor: cursor || undefined,
      limit,
    })
    return { keys: page.list.map(unescapeKey), cursor: page.cursor ?? '' }
  }

  private open(name: string): KVStore {
    const bound = this.bindings.kv.find(([own]) => own === name)
    if (!bound) throw new Error('fastly.bindings.kv has no store for it')
    return new KVStore(bound[1])
  }
}
