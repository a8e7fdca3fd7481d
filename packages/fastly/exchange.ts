import { ConfigStore } from 'fastly:config-store'
import { createFanoutHandoff } from 'fastly:fanout'
import { Logger } from 'fastly:logger'
import { SecretStore } from 'fastly:secret-store'
import {
  asFault,
  Cause,
  type Exchange,
  Fault,
  type HeaderLines,
  type HostAsset,
  type HostBody,
  type OutboundRequest,
  type OutboundResponse,
  type Reply,
} from '../runtime/host.ts'
import type { Settings } from '../runtime/settings.ts'
import { encodeUtf8 } from '../runtime/utf8.ts'
import { endToEnd, failureMessage, hasNoBody, isGzip, logLine, withoutFraming } from '../runtime/wire.ts'
import type { Assets } from './assets.ts'
import type { Bindings, Observer } from './bindings.ts'
import { Body } from './body.ts'
import { FastlyStorage } from './kv.ts'

/** One request on js-compute. */
export class FastlyExchange implements Exchange {
  readonly method: string
  readonly scheme: string
  readonly host: string
  readonly target: string
  readonly bodyLimit: number
  readonly kv: FastlyStorage
  readonly response: Promise<Response>
  onExpiry: (() => void) | undefined

  private lines: HeaderLines | undefined
  private answer: (response: Response) => void = () => {}
  /** A timer that is left running keeps the instance alive. */
  private readonly timers = new Set<ReturnType<typeof setTimeout>>()
  /** Fastly bounds the reads of a request, so each name is read once. */
  private readonly reads = new Map<string, Promise<string | undefined>>()

  constructor(
    private readonly request: Request,
    settings: Settings,
    private readonly bindings: Bindings,
    private readonly assets: Assets,
    private readonly observer: Observer,
  ) {
    this.method = request.method
    ;[, this.scheme, this.host, this.target] = /^(\w*):\/\/([^/]*)(.*)/s.exec(request.url) ?? ['', '', '', '']
    this.bodyLimit = observer.bodyBytes ?? settings.bodyBytes
    this.kv = new FastlyStorage(bindings)
    this.response = new Promise((resolve) => {
      this.answer = resolve
    })
    this.after(observer.durationMs ?? settings.durationMs, () => this.onExpiry?.())
  }

  get headers(): HeaderLines {
    this.lines ??= [...this.request.headers].flatMap(([name, value]) => [
      name,
      name === 'cookie' ? rejoinCookies(value) : value,
    ])
    return this.lines
  }

  get body(): HostBody {
    return new Body(this.request, this.headers)
  }

  async fetch(request: OutboundRequest): Promise<OutboundResponse> {
    const { method, url } = request
    const backend = this.bindings.backends.find(([origin]) => url.startsWith(`${origin}/`))?.[1]
    if (backend === undefined && !this.bindings.dynamicBackends) {
      throw new Fault(Cause.network, 'fastly.bindings.backends has no backend for the origin')
    }
    const { content, headers, manualFramingHeaders } = frame(request, false)
    const body = method === 'GET' || method === 'HEAD' ? null : content
    // The cache is skipped, so that this host answers as the others do.
    const init = { method, headers, body, manualFramingHeaders, backend, cacheOverride: 'pass' }
    try {
      const response = await this.within(request.timeoutMs, fetch(url, init))
      const lines = endToEnd([...response.headers].flat())
      return {
        status: response.status,
        headers: lines,
        body: new Body(response, lines, isGzip(lines), method === 'HEAD'),
      }
    } catch (error) {
      throw asFault(error, error instanceof Error && /timeout\.$/.test(error.message) ? Cause.timeout : Cause.network)
    }
  }

  read(body: HostBody, limit: number, timeoutMs: number): Promise<Uint8Array> {
    return this.within(timeoutMs, (body as Body).read(limit))
  }

  config(name: string): Promise<string | undefined> {
    return this.once(`config ${name}`, async () => new ConfigStore(this.bindings.configStore).get(name) ?? undefined)
  }

  secret(name: string): Promise<string | undefined> {
    return this.once(`secret ${name}`, async () =>
      (await new SecretStore(this.bindings.secretStore).get(name))?.plaintext(),
    )
  }

  asset(store: string, key: string, from: number, to: number): Promise<HostAsset | undefined> {
    return this.assets.lookup(this.kv, store, key, from, to)
  }

  async now(): Promise<number> {
    return this.observer.local?.now() ?? Date.now()
  }

  async random(): Promise<Uint8Array> {
    return this.observer.local?.random() ?? crypto.getRandomValues(new Uint8Array(16))
  }

  log(level: number, message: string): void {
    const { logEndpoint } = this.bindings
    try {
      if (logEndpoint) new Logger(logEndpoint).log(logLine(level, message))
      else console.log(logLine(level, message))
    } catch {
      // A failing sink never fails the request.
    }
  }

  respond(reply: Reply): void {
    const { status, failure } = reply
    for (const timer of this.timers) clearTimeout(timer)
    if (reply.handOff && this.needsFanout()) {
      this.answer(createFanoutHandoff(this.request, this.bindings.fanoutBackend))
      return
    }
    if (failure && this.observer.onFailure) this.observer.onFailure(failure)
    else if (failure && status >= 500) this.log(1, failureMessage(this, status, failure))
    const sent = hasNoBody(status) ? { ...reply, body: '', stream: undefined } : reply
    const { content, ...init } = frame(sent, this.method === 'HEAD' && !hasNoBody(status))
    this.answer(new Response(hasNoBody(status) ? null : content, { status, ...init }))
  }

  /** Fanout calls the app again with `Grip-Sig`, which anyone can send: it picks the hop and grants nothing. */
  private needsFanout(): boolean {
    return this.bindings.fanoutBackend !== '' && !this.observer.local && !this.request.headers.has('grip-sig')
  }

  private once(key: string, read: () => Promise<string | undefined>): Promise<string | undefined> {
    const value = this.reads.get(key) ?? read()
    this.reads.set(key, value)
    return value
  }

  private after(ms: number, action: () => void): void {
    this.timers.add(setTimeout(action, Math.min(ms, 2 ** 31 - 1)))
  }

  /** js-compute cannot cancel a send, so a timeout only stops the waiting. */
  private within<T>(timeoutMs: number, work: Promise<T>): Promise<T> {
    if (timeoutMs === 0) return work
    return new Promise((resolve, reject) => {
      this.after(timeoutMs, () => reject(new Fault(Cause.timeout)))
      work.then(resolve, reject)
    })
  }
}

/** js-compute joins repeated `cookie` headers with a comma, which no valid cookie holds. */
function rejoinCookies(joined: string): string {
  return joined.replace(/, (?=[\w!#$%&'*+.^`|~-]+=)/g, '; ')
}

/** The content and headers of an outgoing message. With `lengthOnly`, as for HEAD, the content is left out. */
function frame({ headers: own, body, stream }: Pick<Reply, 'headers' | 'body' | 'stream'>, lengthOnly: boolean) {
  const lines = withoutFraming(own)
  const source = stream as Body | undefined
  // As a string, the body would get a content type.
  const bytes = typeof body === 'string' ? encodeUtf8(body) : (body as Uint8Array<ArrayBuffer>)
  const content = lengthOnly ? null : source ? source.stream : bytes
  const length = source
    ? content || lengthOnly
      ? source.length
      : undefined
    : lengthOnly
      ? `${bytes.length}`
      : undefined
  const headers: [string, string][] = length === undefined ? [] : [['content-length', length]]
  for (let at = 0; at < lines.length; at += 2) headers.push([lines[at], lines[at + 1]])
  return { content, headers, manualFramingHeaders: length !== undefined }
}
