import type { IncomingMessage, ServerResponse } from 'node:http'
import type { TLSSocket } from 'node:tls'
import type {
  Exchange,
  HeaderLines,
  HostAsset,
  HostBody,
  KvStorage,
  OutboundRequest,
  OutboundResponse,
  Reply,
} from '../runtime/host.ts'
import { errorReply, hasNoBody, withoutFraming } from '../runtime/wire.ts'
import type { Assets } from './assets.ts'
import { type Body, StreamBody } from './body.ts'
import type { Sending } from './client.ts'
import type { InFlight, Tracked } from './in-flight.ts'
import { noteSent } from './reply-buffer.ts'
import type { Destination } from './request-head.ts'

/** What requests draw on: the real thing in production, and the `pulse` process under `dev` and `test`. */
export interface Services {
  readonly bodyBytes: number
  readonly durationMs: number
  readonly kv: KvStorage
  send(request: OutboundRequest): Sending
  config(name: string): string | undefined
  secret(name: string): string | undefined
  now(): Promise<number>
  random(): Uint8Array
  log(level: number, line: string): void
  /** Sees each reply first, and may hold it back by giving a promise. */
  report(reply: Reply, exchange: Exchange): Promise<void> | undefined
}

const streamIdleMs = 300_000

const isShortAscii = (text: string) => text.length <= 8192 && Buffer.byteLength(text) === text.length

/** One request on `node:http`. It stays in flight until its reply is out and its fetches have settled. */
export class NodeExchange implements Exchange, Tracked {
  readonly host: string
  readonly target: string
  onExpiry: (() => void) | undefined
  deadline = 0
  earlier: Tracked | undefined
  later: Tracked | undefined

  private answered = false
  private holds = 1
  private requestBody: Body | undefined
  private sending: Set<Sending> | undefined
  private fetched: Body[] | undefined

  constructor(
    private readonly request: IncomingMessage,
    private readonly response: ServerResponse,
    destination: Destination,
    private readonly services: Services,
    private readonly inFlight: InFlight,
    private readonly assets: Assets | undefined,
  ) {
    this.host = destination.host
    this.target = destination.target
    inFlight.add(this, services.durationMs)
  }

  get method(): string {
    return this.request.method as string
  }

  get scheme(): string {
    return (this.request.socket as TLSSocket).encrypted ? 'https' : 'http'
  }

  get headers(): HeaderLines {
    return this.request.rawHeaders
  }

  get body(): HostBody {
    const { headers } = this.request
    this.requestBody ??= new StreamBody(
      this.request,
      headers['transfer-encoding'] ? -1 : +(headers['content-length'] ?? 0),
    )
    return this.requestBody
  }

  get bodyLimit(): number {
    return this.services.bodyBytes
  }

  get kv(): KvStorage {
    return this.services.kv
  }

  fetch(request: OutboundRequest): Promise<OutboundResponse> {
    const sent = this.services.send(request)
    this.sending ??= new Set()
    this.sending.add(sent)
    this.hold()
    const settled = () => {
      this.sending?.delete(sent)
      this.release()
    }
    sent.response.then((response) => {
      this.fetched ??= []
      this.fetched.push(response.body as Body)
      settled()
    }, settled)
    return sent.response
  }

  read(body: HostBody, limit: number, timeoutMs: number): Promise<Uint8Array> {
    return (body as Body).read(limit, timeoutMs)
  }

  async config(name: string): Promise<string | undefined> {
    return this.services.config(name)
  }

  async secret(name: string): Promise<string | undefined> {
    return this.services.secret(name)
  }

  async asset(store: string, key: string, from: number, to: number): Promise<HostAsset | undefined> {
    this.hold()
    try {
      const found = await this.assets?.lookup(this.kv, store, key, from, to)
      this.fetched ??= []
      if (found) this.fetched.push(found.body)
      return found
    } finally {
      this.release()
    }
  }

  now(): Promise<number> {
    return this.services.now()
  }

  async random(): Promise<Uint8Array> {
    return this.services.random()
  }

  log(level: number, line: string): void {
    this.services.log(level, line)
  }

  expire(): void {
    if (!this.answered) this.onExpiry?.()
    for (const sent of this.sending ?? []) sent.cancel()
  }

  respond(reply: Reply): void {
    if (this.answered) return
    this.answered = true
    const reported = this.services.report(reply, this)
    if (reported) reported.then(() => this.write(reply))
    else this.write(reply)
  }

  private write({ status, headers: own, body, stream }: Reply): void {
    const { response } = this
    const headers = withoutFraming(own)
    if (this.inFlight.draining) response.shouldKeepAlive = false
    if (hasNoBody(status)) {
      if (status === 205) headers.push('content-length', '0')
      this.writeHead(status, headers).end()
    } else if (stream) {
      this.hold()
      this.relay(status, headers, stream as Body).finally(() => this.release())
    } else {
      // A string goes out in one piece with the head, but then both have one encoding.
      const content = typeof body === 'string' && !isShortAscii(body) ? Buffer.from(body) : body
      headers.push('content-length', `${content.length}`)
      this.writeHead(status, headers).end(content, 'latin1')
      if (typeof content !== 'string' && response.writableLength === 0) noteSent(content)
    }
    this.release()
  }

  private writeHead(status: number, headers: HeaderLines): ServerResponse {
    const { response } = this
    if (response.getHeaderNames().length === 0) return response.writeHead(status, headers)
    // Once the server that mounts the app has set a header, writeHead keeps one line of each name.
    for (let at = 0; at < headers.length; at += 2) {
      if (headers[at] !== 'set-cookie' && headers[at] !== 'vary') response.removeHeader(headers[at])
    }
    for (let at = 0; at < headers.length; at += 2) response.appendHeader(headers[at], headers[at + 1])
    return response.writeHead(status)
  }

  private async relay(status: number, headers: HeaderLines, body: Body): Promise<void> {
    const isHead = this.method === 'HEAD'
    const length = body.headOnly && !isHead ? 0 : body.length
    if (length >= 0) headers.push('content-length', `${length}`)
    this.writeHead(status, headers)
    if (isHead) return void this.response.end()
    const { socket } = this.request
    const idleMs = socket.timeout ?? 0
    socket.setTimeout(streamIdleMs)
    this.response.prependOnceListener('finish', () => socket.setTimeout(idleMs))
    await body.send(this.response)
  }

  /** On the JavaScript target, work that was not awaited may start an effect after the request has left. */
  private hold(): void {
    if (this.holds++ === 0) this.inFlight.add(this, this.services.durationMs)
  }

  private release(): void {
    if (--this.holds > 0) return
    this.inFlight.remove(this)
    if (this.fetched) for (const body of this.fetched) body.release()
  }
}

/** Answers for an app that could not. */
export function refuse(exchange: Exchange, status: 500 | 503, cause: string): void {
  const code = status === 503 ? 'PULSE_OVERLOADED' : 'PULSE_INTERNAL'
  const reply = errorReply(status, code, '', { name: 'Error', code, message: cause, position: '' })
  if (status === 503) reply.headers.push('retry-after', '1')
  exchange.respond(reply)
}
