// The seam between an engine (the JavaScript runtime, or the driver of a portable module) and a host.
// It follows docs/abi.md: a host does I/O, gzip, timeouts, framing and hop-by-hop headers, and nothing else.

import type { Encoding } from '@pulse-compute/runtime'

/** Names and values in turn. Each character is one byte. */
export type HeaderLines = string[]

/** A stream that the host holds. An engine only hands it back, and at most once. */
export type HostBody = object

export interface OutboundRequest {
  method: string
  /** Checked, normalised, and without a fragment. */
  url: string
  headers: HeaderLines
  body: string | Uint8Array
  /** Replaces `body`. */
  stream: HostBody | undefined
  /** How long to wait for the head, or 0 for no limit. */
  timeoutMs: number
}

export interface OutboundResponse {
  status: number
  /** With lower-case names, and none that is hop-by-hop. */
  headers: HeaderLines
  body: HostBody
}

/** The failures of an operation, numbered as the ABI's outcomes. */
export const Cause = { network: 5, timeout: 6, tooLarge: 7, undecodable: 8, unavailable: 9 } as const

/** What a host's operation rejects with. It is no `Error`, so that no stack is captured and no app sees it. */
export class Fault {
  constructor(
    readonly cause: (typeof Cause)[keyof typeof Cause],
    /** For the log alone. */
    readonly detail = '',
  ) {}
}

/** Keeps a fault as it is, and describes any other error as one of `cause`. */
export function asFault(error: unknown, cause: Fault['cause']): Fault {
  if (typeof error === 'object' && error !== null) {
    const { cause: own, detail, message, code } = error as Fault & { message?: string; code?: string }
    // Faults cross bundles, so their class does not identify them.
    if (typeof own === 'number' && typeof detail === 'string') return error as Fault
    return new Fault(cause, message || code)
  }
  return new Fault(cause, String(error))
}

export interface KvWrite {
  /** JSON text. */
  value: string
  /** 0 for never. */
  ttlSeconds: number
  condition: 'always' | 'absent' | 'generation'
  generation: string
}

export interface KvQuery {
  prefix: string
  cursor: string
  limit: number
}

/** All named stores. A rejection means that the store is unavailable. */
export interface KvStorage {
  get(store: string, key: string): Promise<{ value: string; generation: string } | undefined>
  put(store: string, key: string, write: KvWrite): Promise<'stored' | 'conflict' | 'unknown'>
  delete(store: string, key: string): Promise<void>
  /** The cursor is empty on the last page. */
  list(store: string, query: KvQuery): Promise<{ keys: string[]; cursor: string }>
}

/** What ran out of the error lane, redacted. It is for logs and tests, never for the client. */
export interface Failure {
  name: string
  code: string
  message: string
  /** Such as `src/index.ts:12:5`, or empty. */
  readonly position: string
}

export interface Reply {
  status: number
  /** With lower-case names and checked values. */
  headers: HeaderLines
  /** For HEAD, the body that GET would have. */
  body: string | Uint8Array
  /** Replaces `body`. */
  stream: HostBody | undefined
  failure: Failure | undefined
  /** Set when it holds instructions for a GRIP proxy. */
  handOff?: boolean
}

export interface HostAsset {
  /** That of the whole asset. */
  size: number
  etag: string
  body: HostBody
}

/** One request, and everything outside the app that it can reach. */
export interface Exchange {
  readonly method: string
  readonly scheme: string
  /** That of an absolute target, or else the `Host` header. It is unchecked. */
  readonly host: string
  /** The path and query as sent, one character for each byte. */
  readonly target: string
  /** As sent, with names in any case. */
  readonly headers: HeaderLines
  readonly body: HostBody
  /** The bound on any body that is read as text or JSON. */
  readonly bodyLimit: number
  readonly kv: KvStorage
  /** Set by the engine, and called if the time runs out before it responds. */
  onExpiry: (() => void) | undefined

  fetch(request: OutboundRequest): Promise<OutboundResponse>
  /** Reads a whole body, and decodes it if an origin sent it as gzip. */
  read(body: HostBody, limit: number, timeoutMs: number): Promise<Uint8Array>
  config(name: string): Promise<string | undefined>
  secret(name: string): Promise<string | undefined>
  /** Gives `undefined` for a miss. The body holds the bytes of `slice(from, to)`. */
  asset(store: string, key: string, from: number, to: number): Promise<HostAsset | undefined>
  now(): Promise<number>
  /** Gives 16 secure random bytes. */
  random(): Promise<Uint8Array>
  /** Takes one redacted line, and never throws. Levels run from 1 (error) to 4 (debug). */
  log(level: number, line: string): void
  respond(reply: Reply): void
}

/** Runs one request to its `respond`. */
export type Engine = (exchange: Exchange) => void

/** What a JavaScript engine does best in its own way. */
export interface Primitives {
  /** Gives `undefined` for bytes that are not UTF-8, and keeps a BOM. */
  decodeUtf8(bytes: Uint8Array): string | undefined
  sha256(text: string, encoding: Encoding): string
  hmacSha256(key: string, text: string, encoding: Encoding): string
}
