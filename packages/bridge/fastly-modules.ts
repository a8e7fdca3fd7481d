// Stand-ins for the `fastly:*` modules of js-compute 3.46. They offer no more than it does, and fail as it does.

import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Bindings } from '../fastly/bindings.ts'
import { escapeKey, unescapeKey } from '../fastly/keys.ts'
import type { Services } from '../node/exchange.ts'
import type { KvWrite } from '../runtime/host.ts'

const forbiddenKey = /^$|[#;?^|\r\n]|\.\/|(?:^|\/)\.\.?$|^\.well-known\/acme-challenge|^[^!-\ufffd]$/

function checkedKey(key: string): string {
  if (Buffer.byteLength(key) > 1024 || forbiddenKey.test(key)) {
    throw new TypeError('KVStore key is not allowed')
  }
  // The data of `pulse dev` and of test cases is under the app's own keys and store names.
  return unescapeKey(key)
}

function checkStore(kind: string, name: string, exists: boolean): void {
  if (!exists) throw new TypeError(`${kind} constructor: No ${kind} named '${name}' exists`)
}

const assetFiles = new Map<string, Uint8Array<ArrayBuffer>>()

/** The files of the asset stores lie beside this one under their tags, but only until the app has started. */
export function readAssetFiles({ assets }: Bindings): void {
  for (const [, tag] of assets.flatMap((store) => store.files)) assetFiles.set(tag, readFileSync(join(__dirname, tag)))
}

function createFanoutHandoff(): never {
  throw new Error('createFanoutHandoff: the local host has no Fanout')
}

/** `services` is called by everything that works only while a request is being handled. */
export function fastlyModules(bindings: Bindings, services: () => Services, log: (line: string) => void) {
  class ConfigStore {
    constructor(name: string) {
      services()
      checkStore('ConfigStore', name, name === bindings.configStore)
    }

    get(key: string): string | null {
      return services().config(key) ?? null
    }
  }

  class SecretStore {
    constructor(name: string) {
      services()
      checkStore('SecretStore', name, name === bindings.secretStore)
    }

    async get(key: string) {
      const value = services().secret(key)
      return value === undefined ? null : { plaintext: () => value, rawBytes: () => new TextEncoder().encode(value) }
    }
  }

  class KVStore {
    readonly #store: string
    readonly #holdsUploads: boolean

    constructor(name: string) {
      services()
      const bound = bindings.kv.find(([, store]) => store === name)
      checkStore('KVStore', name, bound !== undefined)
      this.#store = `${bound?.[0]}`
      this.#holdsUploads = bindings.assets.some(({ kvStore }) => kvStore === name)
    }

    async get(key: string) {
      if (this.#holdsUploads && assetFiles.has(key)) return new Response(assetFiles.get(key))
      const entry = await services().kv.get(this.#store, checkedKey(key))
      return entry ? { arrayBuffer: async () => new TextEncoder().encode(entry.value).buffer } : null
    }

    async put(key: string, bytes: Uint8Array, { ttl = 0, mode }: { ttl?: number; mode?: string } = {}): Promise<void> {
      const condition = mode === 'add' ? 'absent' : 'always'
      const write: KvWrite = { value: `${Buffer.from(bytes)}`, ttlSeconds: ttl, condition, generation: '' }
      const status = await services().kv.put(this.#store, checkedKey(key), write)
      if (status !== 'stored') throw new TypeError('KVStore insert: Precondition failed.')
    }

    async delete(key: string): Promise<void> {
      const { kv } = services()
      if (!(await kv.get(this.#store, checkedKey(key)))) throw new TypeError('KVStore delete: Not found.')
      await kv.delete(this.#store, checkedKey(key))
    }

    async list({ prefix = '', cursor = '', limit = 1000 }) {
      const page = await services().kv.list(this.#store, { prefix: unescapeKey(prefix), cursor, limit })
      return { list: page.keys.map(escapeKey), cursor: page.cursor || undefined }
    }
  }

  class Logger {
    log(message: unknown): void {
      log(`${message}`)
    }
  }

  return new Map<string, object>([
    ['fastly:config-store', { ConfigStore }],
    ['fastly:secret-store', { SecretStore }],
    ['fastly:kv-store', { KVStore }],
    ['fastly:experimental', { includeBytes: (path: string) => assetFiles.get(basename(path)) }],
    ['fastly:fanout', { createFanoutHandoff }],
    ['fastly:logger', { Logger }],
  ])
}
