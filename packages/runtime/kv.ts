import type { KvListOptions, KvPage, KvStore, KvWriteOptions } from '@pulse-compute/runtime'
import { effect } from './effects.ts'
import { blameOrigin, pulseError } from './errors.ts'
import type { Fault, KvStorage, KvWrite } from './host.ts'
import type { Invocation } from './invocation.ts'
import type { Implements } from './message.ts'
import { exceedsBytes } from './utf8.ts'

const maxKeyBytes = 300
const maxPage = 1000

export function storeError(name: string, { detail }: Fault): Error {
  return pulseError('STORE_UNAVAILABLE', `the store ${name} is unavailable`, detail)
}

const loneSurrogate = /[\ud800-\udfff]/u

function checkedText(text: unknown, shortest: number, longest = Number.POSITIVE_INFINITY): string {
  if (
    typeof text === 'string' &&
    text.length >= shortest &&
    !exceedsBytes(text, longest) &&
    !loneSurrogate.test(text)
  ) {
    return text
  }
  throw new TypeError('Invalid KV key, cursor or generation')
}

function checkedKey(key: unknown): string {
  return checkedText(key, 1, maxKeyBytes)
}

function positiveInteger(value: unknown): number | undefined {
  if (value === undefined) return undefined
  if (typeof value === 'number' && Number.isInteger(value) && value > 0 && value < 2 ** 31) return value
  throw new TypeError('ttlSeconds and limit must be positive integers')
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
      return { status: 'found', value: JSON.parse(entry.value), generation: entry.generation }
    } catch {
      throw blameOrigin(pulseError('BODY_DECODE', 'the body is not valid JSON'))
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
    const value: string | undefined = JSON.stringify(rawValue)
    if (value === undefined) throw new TypeError('A KV value must be JSON')
    const ttlSeconds = positiveInteger(options?.ttlSeconds) ?? 0
    const generation = condition === 'generation' ? checkedText(rawGeneration, 0) : ''
    return { status: await perform((storage) => storage.put(name, key, { value, ttlSeconds, condition, generation })) }
  }

  const list = async (options?: KvListOptions): Promise<KvPage> => {
    const { prefix = '', cursor: from = '', limit } = options ?? {}
    const query = {
      prefix: checkedText(prefix, 0, maxKeyBytes),
      cursor: checkedText(from, 0),
      limit: Math.min(positiveInteger(limit) ?? maxPage, maxPage),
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
