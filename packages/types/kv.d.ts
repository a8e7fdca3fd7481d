declare module '@pulse-compute/runtime' {
  export interface KvWriteOptions {
    /** The key is gone after this many seconds. */
    ttlSeconds?: number | undefined
  }

  export interface KvListOptions {
    prefix?: string | undefined
    limit?: number | undefined
    /** The cursor of the page before. */
    cursor?: string | undefined
  }

  export interface KvPage {
    keys: string[]
    /** Absent on the last page. */
    cursor?: string
  }

  export type KvVersioned<T> = { status: 'found'; value: T; generation: string } | { status: 'not-found' }

  /** `unknown` means that the store did not say whether the write took effect. */
  export interface KvWriteResult {
    status: 'stored' | 'conflict' | 'unknown'
  }

  /**
   * JSON values under keys of 1 to 300 UTF-8 bytes.
   *
   * @example
   * const links = ctx.kv<{ url: string }>('links')
   * await links.put(slug, { url }, { ttlSeconds: 3600 })
   */
  export interface KvStore<T = unknown> {
    get<Value = T>(key: string): Effect<Value | undefined>
    put(key: string, value: T, options?: KvWriteOptions): Effect<true>
    delete(key: string): Effect<true>
    list(options?: KvListOptions): Effect<KvPage>
    getVersioned<Value = T>(key: string): Effect<KvVersioned<Value>>
    insertIfAbsent(key: string, value: T, options?: KvWriteOptions): Effect<KvWriteResult>
    /** Writes only if the key still has the generation that `getVersioned` gave. */
    compareAndSwap(key: string, generation: string, value: T, options?: KvWriteOptions): Effect<KvWriteResult>
  }

  /** Call it with the name of a store, or use it as the store `default`. */
  export interface KvAccess extends KvStore {
    <T = unknown>(store: string): KvStore<T>
  }
}
