import type { KvListOptions, KvPage, KvStore, KvWriteOptions } from '@pulse-compute/runtime'
import { effect } from './effects.ts'
import { pulseError } from './errors.ts'
import type { Fault, KvStorage, KvWrite } from './host.ts'
import type { Invocation } from './invocation.ts'
import { parseJson, stringifyJson } from './json.ts'
import type { Implements } from './message.ts'
import { exceedsBytes } from './utf8.ts'

const maxKeyBytes = 300
const maxPage = 1000

export function storeError(name: string, { detail }: Pick<Fault, 'detail'>): Error {
  return pulseError('STORE_UNAVAILABLE', `the store ${name} is unavailable`, detail)
}

/** Replaces lone surrogates, as UTF-8 does. */
function wellFormed(text: string): string {
  return text.replace(/[\ud800-\udfff]/gu, '\ufffd')
}

function checkedKey(key: unknown): string {
  if (typeof key !== 'string' || key === '' || exceedsBytes(key, maxKeyBytes)) throw new TypeError('the key is invalid')
  return wellFormed(key)
}

function positiveInteger(value: unknown, fallback: number, most: number): number {
  if (value === undefined) return fallback
  if (!Number.isInteger(value) || (value as number) < 1) throw new TypeError('expected a positive integer')
  return Math.min(value as number, most)
}

/** `ctx.kv(name)`. */
export function openStore(invocation: Invocation, name: string) {
  const perform = <T>(start: (storage: KvStorage) => Promise<T>) =>
    invocation.effects.perform(
      () => start(invocation.exchange.kv),
      (fault) => storeError(name, fault),
    )

  const read = async (rawKey: unknown) => {
    const key = checkedKey(rawKey)
    const entry = await perform((storage) => storage.get(name, key))
    if (!entry) return { status: 'not-found' }
    try {
      return { status: 'found', value: parseJson(entry.value, 'BODY_DECODE'), generation: entry.generation }
    } catch {
      throw storeError(name, { detail: 'a stored value is not JSON' })
    }
  }

  const write = async (
    condition: KvWrite['condition'],
    rawKey: unknown,
    rawValue: unknown,
    options?: KvWriteOptions,
    rawGeneration?: unknown,
  ) => {
    const key = checkedKey(rawKey)
    const value = stringifyJson(rawValue)
    if (value === undefined) throw new TypeError('the value is not JSON')
    const ttlSeconds = positiveInteger(options?.ttlSeconds, 0, 2 ** 31 - 1)
    const generation = condition === 'generation' ? `${rawGeneration}` : ''
    return { status: await perform((storage) => storage.put(name, key, { value, ttlSeconds, condition, generation })) }
  }

  const list = async (options?: KvListOptions): Promise<KvPage> => {
    const query = {
      prefix: wellFormed(`${options?.prefix ?? ''}`),
      cursor: `${options?.cursor ?? ''}`,
      limit: positiveInteger(options?.limit, maxPage, maxPage),
    }
    const { keys, cursor } = await perform((storage) => storage.list(name, query))
    return cursor === '' ? { keys } : { keys, cursor }
  }

  const get = async (key: unknown) => (await read(key)).value

  const put = async (key: unknown, value: unknown, options?: KvWriteOptions) => {
    await write('always', key, value, options)
    return true
  }

  const remove = async (rawKey: unknown) => {
    const key = checkedKey(rawKey)
    await perform((storage) => storage.delete(name, key))
    return true
  }

  return {
    get: (key: unknown) => effect(get(key)),
    put: (key: unknown, value: unknown, options?: KvWriteOptions) => effect(put(key, value, options)),
    delete: (key: unknown) => effect(remove(key)),
    list: (options?: KvListOptions) => effect(list(options)),
    getVersioned: (key: unknown) => effect(read(key)),
    insertIfAbsent: (key: unknown, value: unknown, options?: KvWriteOptions) =>
      effect(write('absent', key, value, options)),
    compareAndSwap: (key: unknown, generation: unknown, value: unknown, options?: KvWriteOptions) =>
      effect(write('generation', key, value, options, generation)),
  } satisfies Implements<KvStore>
}
