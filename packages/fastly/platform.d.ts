// The parts of js-compute that the host uses, and the module that a build supplies.

declare module 'pulse:fastly-bindings' {
  const bindings: import('./bindings.ts').Bindings
  export default bindings
}

declare module 'fastly:config-store' {
  export class ConfigStore {
    constructor(name: string)
    get(key: string): string | null
  }
}

declare module 'fastly:secret-store' {
  export class SecretStore {
    constructor(name: string)
    get(key: string): Promise<{ plaintext(): string } | null>
  }
}

declare module 'fastly:kv-store' {
  export class KVStore {
    constructor(name: string)
    get(key: string): Promise<Pick<Response, 'body' | 'arrayBuffer'> | null>
    put(key: string, value: Uint8Array, options: { ttl?: number; mode?: 'add' }): Promise<void>
    delete(key: string): Promise<void>
    list(options: {
      prefix?: string
      cursor?: string
      limit: number
    }): Promise<{ list: string[]; cursor?: string | null }>
  }
}

declare module 'fastly:experimental' {
  export function includeBytes(path: string): Uint8Array
}

declare module 'fastly:fanout' {
  export function createFanoutHandoff(request: Request, backend: string): Response
}

declare module 'fastly:logger' {
  export class Logger {
    constructor(name: string)
    log(message: string): void
  }
}

interface FetchEvent {
  readonly request: Request
  respondWith(response: Promise<Response>): void
}

declare function addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void
