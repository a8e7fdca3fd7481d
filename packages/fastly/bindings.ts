import type { Exchange, Failure } from '../runtime/host.ts'

/** The profile's `fastly.bindings`. */
export interface Bindings {
  configStore: string
  secretStore: string
  kv: [name: string, store: string][]
  backends: [origin: string, backend: string][]
  dynamicBackends: boolean
  /** Empty for stdout. */
  logEndpoint: string
  /** Where a request goes before it gets GRIP instructions, or empty if it gets them directly. */
  fanoutBackend: string
  assets: AssetStore[]
}

/** A folder of the profile's `assets`. */
export interface AssetStore {
  name: string
  /** The KV Store to which its files are uploaded, or empty if they are embedded. */
  kvStore: string
  files: [key: string, tag: string, size: number][]
}

/** What `pulse test` and `pulse dev` set on a closure that they run. On Fastly it stays empty. */
export interface Observer {
  bodyBytes?: number
  durationMs?: number
  /** The clock, which `pulse verify` pins, and random bytes whose use is traced. */
  local?: Pick<Exchange, 'now' | 'random'>
  /** Takes the place of the log line for a failure. */
  onFailure?(failure: Failure): void
}
