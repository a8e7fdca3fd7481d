declare module '@pulse-compute/pulse' {
  import type { HeaderList } from '@pulse-compute/runtime'

  /** What an origin answers. Give at most one of `value`, `json`, `text`, `body` and `chunks`. */
  export interface FetchFixture {
    status?: number
    headers?: HeaderList
    value?: unknown
    json?: unknown
    text?: string
    body?: string | Uint8Array
    chunks?: readonly (string | Uint8Array)[]
    opaque?: boolean
    delayMs?: number
    kind?: 'network-error' | 'timeout'
  }

  /** The world outside the app. */
  export interface Fixtures {
    /** Keyed by `METHOD URL` or `URL`. */
    fetches?: Record<string, FetchFixture>
    config?: Record<string, string>
    secrets?: Record<string, string>
    /** The keys and values of each store. */
    kv?: Record<string, Record<string, unknown>>
  }

  export interface Expectation {
    /** 200 unless given. */
    status?: number
    json?: unknown
    text?: string
    /** A subset of the headers, with an array for a name that repeats. */
    headers?: Record<string, string | readonly string[]>
    bodyClass?: 'structured' | 'opaque'
    /** The failure that no error handler answered. `message` is a pattern. */
    error?: string | { name?: string; code?: string; message?: string | RegExp }
  }

  export interface TestCase extends Fixtures {
    name: string
    request?: { method?: string; path?: string; url?: string; headers?: HeaderList; body?: unknown }
    /** Replaces the profile's GRIP settings. */
    grip?: GripSettings
    maxBodyBytes?: number
    continuationTtlMs?: number
    expect?: Expectation
  }

  /**
   * The default export of the module that `pulse.tests` names.
   *
   * @example
   * export default {
   *   cases: [{ name: 'greets', request: { path: '/hello/you' }, expect: { json: { hello: 'you' } } }],
   * } satisfies Harness
   */
  export type Harness = { cases: readonly TestCase[] } | readonly TestCase[]
}
