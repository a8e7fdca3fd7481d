declare module '@pulse-compute/runtime' {
  const effect: unique symbol
  const opaque: unique symbol
  const built: unique symbol

  /** An operation of the host. Await it, return it, or make it a member of `ctx.parallel`. */
  export interface Effect<T> extends Promise<T> {
    readonly [effect]: true
  }

  /** A body that streams through the app. It can be passed on once, and never read. */
  export interface OpaqueBody {
    readonly [opaque]: true
  }

  /** A finished response, to be returned from a handler. */
  export interface PulseResponse {
    readonly [built]: true
  }

  /** An error that Pulse throws. Uncaught, it is answered with the status of its `code`. */
  export interface PulseError extends Error {
    readonly code: `PULSE_${string}`
  }

  export type HeaderPair = readonly [name: string, value: string]

  /** Headers as a record, or as pairs where a name repeats. */
  export type HeaderList = Readonly<Record<string, string>> | readonly (readonly string[])[]

  /** The headers and body of the request, or of a fetched response. */
  export interface Message extends BodyReader {
    /** Lower-case and sorted by name. Repeats are joined, except those of `set-cookie`. */
    readonly headers: readonly HeaderPair[]
    header(name: string): string | undefined
    /** The body as a stream of any size, for `ctx.fetch` or `ctx.response`. */
    body(): OpaqueBody
  }

  export interface BodyReader {
    text(): Effect<string>
    /**
     * Parses the body, checks it against a schema, and drops undeclared members.
     *
     * @example
     * const order = await ctx.req.json('shop.Order')
     */
    json<Id extends SchemaId>(schema: Id): Effect<SchemaType<Id>>
    /** Parses the body. Nothing checks that it is a `T` unless a schema is named. */
    json<T = unknown>(schema?: SchemaId): Effect<T>
  }

  export interface PulseRequest extends Message {
    readonly method: string
    readonly url: string
    /** Still percent-encoded, with dot segments resolved. */
    readonly path: string
    /** The first value of a query parameter, decoded. */
    query(name: string): string | undefined
    queries(name: string): string[]
    cookie(name: string): string | undefined
  }

  export interface ResponseOptions {
    /** From 200 (the default) to 599. */
    status?: number | undefined
    headers?: HeaderList | undefined
  }

  export type Encoding = 'hex' | 'base64' | 'base64url'

  /** Digests of text as UTF-8, in hex unless another encoding is named. */
  export interface Crypto {
    sha256(text: string, encoding?: Encoding): string
    hmacSha256(key: string, text: string, encoding?: Encoding): string
    /** Compares in constant time. False unless both are strings. */
    equal(a: unknown, b: unknown): boolean
    decodeBase64Url(text: string): string
  }

  /** One call is one line. Secrets that the request has read appear as `<redacted>`. */
  export interface Logger {
    error(text: string): void
    warn(text: string): void
    info(text: string): void
    debug(text: string): void
  }

  export interface Instant {
    readonly status: 'ok'
    readonly unixEpochMs: number
    readonly iso8601: string
  }

  /** Everything that a handler can reach: the request, responses, and the host's effects. */
  export interface PulseContext {
    readonly req: PulseRequest
    /** A decoded path parameter. */
    param(name: string): string | undefined
    /** Strings that the entries of one request share. */
    readonly state: {
      get(name: string): string | undefined
      set(name: string, value: string): void
    }

    /**
     * A JSON response. With a schema or a response case, the value is checked and undeclared
     * members are dropped.
     *
     * @example
     * return ctx.json(account, { status: 201, schema: 'shop.Account' })
     * return ctx.json(account, 'account.created')
     */
    json(value: unknown, options?: (ResponseOptions & { schema?: SchemaId }) | ResponseCaseId): PulseResponse
    text(text: string, options?: ResponseOptions | ResponseCaseId): PulseResponse
    /** A response with no content type of its own. */
    response(init?: ResponseOptions & { body?: string | OpaqueBody | null | undefined }): PulseResponse
    redirect(url: string, status?: number): PulseResponse
    /** Adds a header to whichever response ends the request, errors included. */
    header(name: string, value: string, options?: { append?: boolean }): void

    /**
     * Sends a request. Any status is a result, and redirects are not followed.
     *
     * @example
     * const user = await ctx.fetch(`https://users.example.com/${id}`).json<User>()
     * return ctx.fetch('https://files.example.com/report.pdf') // streams through
     */
    fetch(url: string, options?: FetchOptions): FetchEffect
    /**
     * Starts all effects together and waits for all. The first failure in source order is thrown.
     *
     * @example
     * const { user, plan } = await ctx.parallel({
     *   user: ctx.fetch(url).json<User>(),
     *   plan: ctx.config.get('PLAN'),
     * })
     */
    parallel<Members extends Record<string, Effect<unknown>>>(
      members: Members,
    ): Promise<{ -readonly [Key in keyof Members]: Awaited<Members[Key]> }>

    readonly config: { get(name: string): Effect<string | undefined> }
    readonly secret: {
      /** Throws `PULSE_SECRET_MISSING` when the secret is unset or empty. */
      get(name: string, options?: { optional?: false }): Effect<string>
      get(name: string, options: { optional: boolean }): Effect<string | undefined>
    }
    readonly kv: KvAccess
    readonly time: { now(): Effect<Instant> }
    readonly random: { uuid(): Effect<string> }
    readonly crypto: Crypto
    readonly log: Logger

    encodeJson(value: unknown, schema: SchemaId): string
    decodeJson<Id extends SchemaId>(text: string, schema: Id): SchemaType<Id>
    decodeJson<T>(text: string, schema: SchemaId): T
  }

  /** The context of a route whose path has the parameters `Names`. */
  export interface PulseRouteContext<Names extends string = string> extends PulseContext {
    param(name: Names): string
  }
}
