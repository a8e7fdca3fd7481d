declare module '@pulse-compute/runtime' {
  export interface FetchOptions {
    /** GET (the default), HEAD, POST, PUT, PATCH, DELETE or OPTIONS. */
    method?: string | undefined
    headers?: HeaderList | undefined
    body?: string | OpaqueBody | undefined
    /** A value to send as JSON, in place of `body`. */
    json?: unknown
    /** The schema that encodes `json`. */
    schema?: SchemaId | undefined
    /** Past this, the fetch throws `PULSE_FETCH_TIMEOUT`. */
    timeoutMs?: number | undefined
  }

  /** A response whose body can only be passed on. Return it from a handler to send it. */
  export interface OpaqueResponse extends Omit<FetchResponse, keyof BodyReader> {}

  /** An origin's answer. Return it from a handler to stream it through. */
  export interface FetchResponse extends Message {
    readonly status: number
    /** Whether the status is from 200 to 299. */
    readonly ok: boolean
  }

  /** Await it for the response, or call `text()` or `json()` on it for the body alone. */
  export interface FetchEffect extends Effect<FetchResponse>, BodyReader {}
}
