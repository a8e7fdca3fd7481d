// The services of a request under `pulse dev` and `pulse test`. Fixtures, KV and the clock stay in the
// `pulse` process, and are reached over loopback. internal/provider/javascript/bridge is the other end.

import { randomBytes } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { RandomBytes } from '../node/abi.ts'
import { type Body, StreamBody } from '../node/body.ts'
import { Client, type Sending } from '../node/client.ts'
import type { Services } from '../node/exchange.ts'
import { Fault, type HeaderLines, type KvStorage, type OutboundRequest, type Reply } from '../runtime/host.ts'
import { firstValue, isGzip, withoutFraming } from '../runtime/wire.ts'

/** What `pulse` sends with each request that it forwards. */
interface Ticket {
  id: string
  scheme: string
  host: string
  /** The request's headers as the client sent them. */
  headers: HeaderLines
  bodyBytes: number
  durationMs: number
  config: Record<string, string> | null
  secrets: Record<string, string> | null
}

interface FetchedHead {
  status: number
  headers: HeaderLines
  length: number
  fault?: Fault['cause']
  detail: string
}

/** A log line, or an effect that needed no call. */
type Note = { level: number; message: string } | { kind: string; name: string; found: boolean }

/** A message that rides beside a streamed body travels in this header, as base64 of JSON. */
const envelope = 'pulse-bridge'
export const maxEnvelopeBytes = 64 << 20

const client = new Client(maxEnvelopeBytes)
const { PULSE_BRIDGE_ORIGIN: origin } = process.env

function unwrap<T>(value: unknown): T {
  return JSON.parse(Buffer.from(`${value}`, 'base64').toString())
}

/** Asks `pulse` for something on behalf of the request `id`. */
export async function call<T>(id: string, operation: string, message: object): Promise<T> {
  const url = `${origin}/${id}/${operation}`
  const sent = client.send({
    method: 'POST',
    url,
    headers: [],
    body: JSON.stringify(message),
    stream: undefined,
    timeoutMs: 0,
  })
  const { status, body } = await sent.response
  const text = `${await (body as Body).read(Number.POSITIVE_INFINITY, 0)}`
  if (status !== 200) throw new Error(text.trim())
  return JSON.parse(text)
}

export class BridgedServices implements Services {
  readonly bodyBytes: number
  readonly durationMs: number
  readonly kv: KvStorage

  private readonly ticket: Ticket
  private notes: Note[] = []
  private delivered: Promise<unknown> = Promise.resolve()

  /** `graceMs` lets an engine that keeps the request's clock itself be the first to see it run out. */
  constructor(
    request: IncomingMessage,
    readonly graceMs = 0,
  ) {
    this.ticket = unwrap(request.headers[envelope])
    request.rawHeaders = this.ticket.headers
    request.url = `http://${this.ticket.host}${request.url}`
    Object.assign(request.socket, { encrypted: this.ticket.scheme === 'https' })
    this.bodyBytes = this.ticket.bodyBytes
    this.durationMs = this.ticket.durationMs + graceMs
    const { id } = this.ticket
    this.kv = {
      get: async (store, key) =>
        (await call<Awaited<ReturnType<KvStorage['get']>>>(id, 'kv', { operation: 'get', store, key })) ?? undefined,
      put: (store, key, write) => call(id, 'kv', { operation: 'put', store, key, ...write }),
      delete: (store, key) => call(id, 'kv', { operation: 'delete', store, key }),
      list: (store, query) => call(id, 'kv', { operation: 'list', store, ...query }),
    }
  }

  send(request: OutboundRequest): Sending {
    const { method, url, timeoutMs } = request
    const headers = withoutFraming(request.headers)
    const sealed = Buffer.from(JSON.stringify({ method, url, headers, timeoutMs })).toString('base64')
    const sent = client.send({
      ...request,
      method: 'POST',
      url: `${origin}/${this.ticket.id}/fetch`,
      headers: [envelope, sealed],
    })
    const response = sent.response.then((carrier) => {
      const { status, headers, length, fault, detail } = unwrap<FetchedHead>(firstValue(carrier.headers, envelope))
      const carried = carrier.body as Body
      if (!fault)
        return { status, headers, body: new StreamBody(carried.stream, length, isGzip(headers), method === 'HEAD') }
      carried.release()
      throw new Fault(fault, detail)
    })
    return { response, cancel: sent.cancel }
  }

  config(name: string): string | undefined {
    return this.read('config', this.ticket.config, name)
  }

  secret(name: string): string | undefined {
    return this.read('secret', this.ticket.secrets, name)
  }

  now(): Promise<number> {
    return call(this.ticket.id, 'time', {})
  }

  random(): Uint8Array {
    this.note({ kind: 'random', name: '', found: true })
    return randomBytes(RandomBytes)
  }

  log(level: number, message: string): void {
    this.note({ level, message })
  }

  /** Holds the reply back until `pulse` has everything that the request reported. */
  async report({ status, failure, stream }: Reply): Promise<void> {
    await this.delivered
    if (failure || stream)
      await call(this.ticket.id, 'end', { failure: failure && { ...failure, status }, opaque: !!stream })
  }

  private read(kind: string, values: Record<string, string> | null, name: string): string | undefined {
    const value = values && Object.hasOwn(values, name) ? values[name] : undefined
    this.note({ kind, name, found: value !== undefined })
    return value
  }

  /** Notes go in order, and in one call for as many as gather while the last call is out. */
  private note(note: Note): void {
    if (this.notes.push(note) > 1) return
    const deliver = () => call(this.ticket.id, 'notes', this.notes.splice(0)).catch(() => {})
    this.delivered = this.delivered.then(deliver)
  }
}
