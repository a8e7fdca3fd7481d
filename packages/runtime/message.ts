import type { PulseRequest } from '@pulse-compute/runtime'
import { effect } from './effects.ts'
import { blameOrigin, pulseError, tooLargeError } from './errors.ts'
import { joinedValue, sortedPairs, trimBlanks } from './headers.ts'
import { Cause, type Fault, type HeaderLines, type HostBody } from './host.ts'
import type { Invocation } from './invocation.ts'
import { parseJson } from './json.ts'
import { checkReadable, decode, optionalCodec } from './schemas.ts'
import type { Codec } from './settings.ts'

/** The runtime's form of a public type: the same members, taking any arguments. */
export type Implements<Api> = Record<keyof Api & string, unknown>

/** A body on its way out: text, or a stream that the host holds. */
export interface Content {
  body: string
  stream: HostBody | undefined
}

/** What `body()` gives. An app can only pass it on. */
class OpaqueBody {
  readonly #owner: Message

  constructor(owner: Message) {
    this.#owner = owner
  }

  static take(body: OpaqueBody): HostBody {
    return Message.take(body.#owner).body
  }

  static owner(body: OpaqueBody): Message {
    return body.#owner
  }
}

/** Whether a value is what `ctx.req.body()` gives. */
export const isRequestBody = (body: unknown) => body instanceof OpaqueBody && Message.isRequest(OpaqueBody.owner(body))

/** The content for the `body` option of a response or a fetch. */
export function contentOf(body: unknown): Content {
  if (body instanceof OpaqueBody) return { body: '', stream: OpaqueBody.take(body) }
  return { body: `${body ?? ''}`, stream: undefined }
}

export function transferError(fault: Fault): Error {
  const { cause, detail } = fault
  if (cause === Cause.tooLarge || cause === Cause.undecodable) return unreadableError(fault)
  if (cause === Cause.timeout) return pulseError('FETCH_TIMEOUT', 'the origin did not answer in time', detail)
  return pulseError('FETCH_NETWORK', 'the origin could not be reached', detail)
}

function unreadableError({ cause, detail }: Fault): Error {
  return cause === Cause.tooLarge ? tooLargeError() : pulseError('BODY_DECODE', 'the body could not be read', detail)
}

/** Where a message comes from: the exchange itself, or an origin. */
export interface Source {
  readonly headers: HeaderLines
  readonly body: HostBody
}

/** The headers and body of the request, or of a fetched response. */
export class Message {
  readonly #invocation: Invocation
  readonly #source: Source
  #pairs: [string, string][] | undefined
  #used = false
  #reading: Promise<Uint8Array> | undefined
  #text: string | undefined
  /** What the body gave under each schema, or under none. */
  #values: [Codec | undefined, unknown][] | undefined

  constructor(invocation: Invocation, source: Source) {
    this.#invocation = invocation
    this.#source = source
  }

  get headers(): [string, string][] {
    this.#pairs ??= sortedPairs(this.#source.headers)
    return this.#pairs
  }

  header(name: unknown): string | undefined {
    return joinedValue(this.#source.headers, `${name}`.toLowerCase())
  }

  body(): OpaqueBody {
    return new OpaqueBody(this)
  }

  text(): Promise<unknown> {
    return effect(Message.read(this, false, undefined, 0))
  }

  json(schema?: unknown): Promise<unknown> {
    return effect(Message.read(this, true, schema, 0))
  }

  /** Gives up the body, to be read or passed on, which can be done once. */
  static take(message: Message): Source {
    if (message.#used) throw new TypeError('the body is already used')
    message.#used = true
    return message.#source
  }

  static isRequest(message: Message): boolean {
    return message.#source === message.#invocation.exchange
  }

  /** Reads the body, the first time that it is asked for. */
  static bytes(message: Message, timeoutMs: number): Promise<Uint8Array> {
    if (!message.#reading) {
      const { exchange, effects } = message.#invocation
      const source = Message.take(message)
      const start = () => exchange.read(source.body, exchange.bodyLimit, timeoutMs)
      message.#reading = effects.perform(start, source === exchange ? unreadableError : transferError)
    }
    return message.#reading
  }

  static async read(message: Message, asJson: boolean, schema: unknown, timeoutMs: number): Promise<unknown> {
    const { setup, exchange } = message.#invocation
    const isRequest = message.#source === exchange
    const codec = asJson ? optionalCodec(setup, schema) : undefined
    try {
      const bytes = await Message.bytes(message, timeoutMs)
      return asJson ? message.#parse(bytes, codec) : message.#decode(bytes)
    } catch (error) {
      throw isRequest ? error : blameOrigin(error)
    }
  }

  #decode(bytes: Uint8Array): string {
    this.#text ??= this.#invocation.setup.primitives.decodeUtf8(bytes)
    if (this.#text === undefined) throw pulseError('REQUEST_BODY_INVALID_UTF8', 'the body is not valid UTF-8')
    return this.#text.charCodeAt(0) === 0xfeff ? this.#text.slice(1) : this.#text
  }

  #parse(bytes: Uint8Array, codec: Codec | undefined): unknown {
    const earlier = this.#values?.find(([used]) => used === codec)
    if (earlier) return earlier[1]
    if (codec) checkReadable(this.#invocation.setup, joinedValue(this.#source.headers, 'content-type'), bytes.length)
    const text = this.#decode(bytes)
    const value = codec ? decode(codec, text) : parseJson(text, 'BODY_DECODE')
    this.#values ??= []
    this.#values.push([codec, value])
    return value
  }
}

/** `ctx.req`. */
export class Request extends Message implements Implements<PulseRequest> {
  readonly #invocation: Invocation
  #query: URLSearchParams | undefined

  constructor(invocation: Invocation) {
    super(invocation, invocation.exchange)
    this.#invocation = invocation
  }

  get method(): string {
    return this.#invocation.exchange.method
  }

  get url(): string {
    const { origin, path, query } = this.#invocation.location
    return origin + path + query
  }

  get path(): string {
    return this.#invocation.location.path
  }

  query(name: unknown): string | undefined {
    return this.#parameters().get(`${name}`) ?? undefined
  }

  queries(name: unknown): string[] {
    return this.#parameters().getAll(`${name}`)
  }

  cookie(name: unknown): string | undefined {
    const wanted = `${name}`
    for (const pair of this.header('cookie')?.split(';') ?? []) {
      const equals = pair.indexOf('=')
      if (equals >= 0 && trimBlanks(pair.slice(0, equals)) === wanted) return trimBlanks(pair.slice(equals + 1))
    }
    return undefined
  }

  #parameters(): URLSearchParams {
    this.#query ??= new URLSearchParams(this.#invocation.location.query)
    return this.#query
  }
}
