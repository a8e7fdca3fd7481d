declare module '@pulse-compute/pulse' {
  const reference: unique symbol

  /** The name of a value that the host supplies at run time. */
  export interface BindingReference {
    readonly [reference]: 'config' | 'secret'
  }

  export interface ConfigScope {
    config(name: string): BindingReference
    secret(name: string): BindingReference
  }

  export type Reporting = 'off' | 'error' | 'warn' | 'info' | 'debug' | 0 | 1 | 2 | 3 | 4

  export interface ProjectSettings {
    /** `src/index.ts` unless given. */
    entry?: string
    /** The module that exports the schema registry. */
    schema?: string
    /** The module that exports the test cases. */
    tests?: string
    /** Once a schema is declared, every JSON read and write must name one. True unless given. */
    strict?: boolean
    reporting?: Reporting
    defaultProfile?: string
  }

  /** Bounds on one request. */
  export interface Limits {
    /** Any body read as text or JSON: 1 MiB. */
    bodyBytes?: number
    /** 30,000. */
    durationMs?: number
    /** Native only: 64 MiB allocated, garbage included. */
    memoryBytes?: number
    /** Native only: 200 million loop turns and calls. */
    steps?: number
  }

  export interface GripSettings {
    fanoutBackend?: string
    publishEndpoint?: string | BindingReference
    publishUrl?: string | BindingReference
    publishBackend?: string
    authentication?: { scheme: 'bearer'; secretRef: string | BindingReference }
    directHold?: boolean
  }

  /** For `pulse dev` alone: never part of a build. */
  export interface DevSettings extends Fixtures {
    host?: string
    port?: number
    watch?: boolean
    maxBodyBytes?: number
    /** Whether a fetch with no fixture may use the network. */
    networkFetch?: boolean
  }

  export interface FastlySettings {
    bindings?: {
      configStore?: string
      secretStore?: string
      /** The Fastly store for each store name in the app. */
      kv?: Record<string, string>
      /** The Fastly backend for each origin. */
      backends?: Record<string, string>
      dynamicBackends?: boolean
      logEndpoint?: string
      grip?: GripSettings
    }
    build?: { name?: string; description?: string; authors?: string[] }
    local?: { networkFetch?: boolean }
  }

  /** One host and one target. Any other key may hold a `scope` reference. */
  export interface Profile {
    host: 'standalone' | 'node' | 'fastly' | 'none'
    target?: 'native' | 'javascript'
    outDir?: string
    reporting?: Reporting
    schemas?: { contentTypePolicy?: 'accept-json-or-missing' | 'require-json'; maxBytes?: number }
    limits?: Limits
    /** When given, the only origins that `ctx.fetch` may reach. */
    origins?: string[]
    assets?: Record<string, { dir: string }>
    grip?: GripSettings
    dev?: DevSettings
    fastly?: FastlySettings
    [key: string]: unknown
  }

  export type Config<Keys extends string = string> = {
    [Key in Keys]: Key extends 'pulse' ? ProjectSettings : string extends Key ? Profile | ProjectSettings : Profile
  }

  /**
   * The default export of `.pulse/config.ts`. Every key but `pulse` is a profile.
   *
   * @example
   * export default defineConfig(() => ({
   *   pulse: { defaultProfile: 'local' },
   *   local: { host: 'standalone', target: 'native' },
   * }))
   */
  export function defineConfig<Keys extends string>(
    define: (scope: ConfigScope) => Config<Keys>,
  ): (scope: ConfigScope) => Config<Keys>
}
