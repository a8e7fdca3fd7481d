import type { Conversion } from './checks.ts'
import type { Primitives } from './host.ts'

/** What a build fixes, from the project's config and plan. */
export interface Settings {
  reporting: number
  strict: boolean
  requireJson: boolean
  schemaBytes: number
  bodyBytes: number
  durationMs: number
  /** The only origins that may be fetched, or null for any. */
  origins: string[] | null
  /** The constants that the packages took from the profile. */
  packages: Record<string, string>
  /** The names that the app reads. */
  config: string[]
  secrets: string[]
  optionalSecrets: string[]
  kv: string[]
}

export interface Codec {
  decode: Conversion<unknown>
  encode: Conversion<string>
}

/** The module that a build generates from the schema registry. */
export interface Schemas {
  codecs: Map<string, Codec>
  responses: Map<string, { status: number; schema: string }>
}

/** What all requests of an app share. */
export interface Setup {
  settings: Settings
  schemas: Schemas
  primitives: Primitives
}
