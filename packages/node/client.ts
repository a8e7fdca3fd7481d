import http from 'node:http'
import type { Readable } from 'node:stream'
import { joinedValue } from '../runtime/headers.ts'
import {
  asFault,
  Cause,
  Fault,
  type HeaderLines,
  type OutboundRequest,
  type OutboundResponse,
} from '../runtime/host.ts'
import { endToEnd, firstValue, hasNoBody, isGzip, withoutFraming } from '../runtime/wire.ts'
import { type Body, StreamBody } from './body.ts'
import { countStreamed } from './stream-garbage.ts'

/** A fetch that has been sent. */
export interface Sending {
  response: Promise<OutboundResponse>
  cancel(): void
}

const agentOptions = { keepAlive: true, maxFreeSockets: 1024, timeout: 30_000 }
const repeatable = new Set(['GET', 'HEAD', 'OPTIONS'])

/** Sends fetches over connections that it keeps alive. Global `fetch` costs several times the CPU. */
export class Client {
  private readonly plain = new http.Agent(agentOptions)
  private secure: http.Agent | undefined

  constructor(private readonly maxHeaderSize = 64 << 10) {}

  send(outbound: OutboundRequest): Sending {
    let request: http.ClientRequest | undefined
    let abandoned: Fault | undefined
    const abandon = (fault: Fault) => {
      abandoned = fault
      request?.destroy()
    }
    const response = new Promise<OutboundResponse>((resolve, reject) => {
      const timer = outbound.timeoutMs > 0 ? setTimeout(abandon, outbound.timeoutMs, timedOut) : undefined
      const attempt = () => {
        const sent = this.open(outbound)
        request = sent
        let settled = false
        const fail = (error?: NodeJS.ErrnoException) => {
          if (settled) return
          settled = true
          // An origin may close an idle connection just as it is used again.
          const stale = sent.reusedSocket && error?.code === 'ECONNRESET'
          if (stale && !abandoned && !outbound.stream && repeatable.has(outbound.method)) return attempt()
          clearTimeout(timer)
          reject(abandoned ?? asFault(error ?? 'the origin closed the connection', Cause.network))
        }
        sent.on('error', fail)
        sent.on('close', fail)
        sent.on('response', (message) => {
          const status = message.statusCode ?? 0
          if (status < 200 || status > 599) return void sent.destroy(new Error(`the origin sent the status ${status}`))
          if (hasOtherCoding(message.rawHeaders)) return void sent.destroy(new Error('the transfer coding is unknown'))
          settled = true
          clearTimeout(timer)
          resolve(received(message, status, outbound.method))
        })
      }
      attempt()
    })
    return { response, cancel: () => abandon(timedOut) }
  }

  private open({ method, url, headers: own, body, stream }: OutboundRequest): http.ClientRequest {
    const secure = url.startsWith('https:')
    const authorityStart = secure ? 'https://'.length : 'http://'.length
    const pathStart = url.indexOf('/', authorityStart)
    const authority = url.slice(authorityStart, pathStart)
    const colon = authority.endsWith(']') ? -1 : authority.lastIndexOf(':')
    const name = colon < 0 ? authority : authority.slice(0, colon)

    const source = stream as Body | undefined
    // Node writes a head that is followed by a string as UTF-8, and one followed by bytes as it is.
    const bytes = body.length === 0 ? undefined : typeof body === 'string' ? Buffer.from(body) : body
    const length = source ? (source.headOnly ? 0 : source.length) : (bytes?.length ?? 0)
    const headers = ['host', authority, ...withoutFraming(own)]
    if (length < 0) headers.push('transfer-encoding', 'chunked')
    else if (length > 0 || method[0] === 'P') headers.push('content-length', `${length}`)

    const agent = secure ? this.secureAgent() : this.plain
    const request = new http.ClientRequest({
      agent,
      protocol: secure ? 'https:' : 'http:',
      host: name[0] === '[' ? name.slice(1, -1) : name,
      port: colon < 0 ? (secure ? 443 : 80) : Number(authority.slice(colon + 1)),
      method,
      path: url.slice(pathStart),
      headers,
      maxHeaderSize: this.maxHeaderSize,
    })
    request.maxHeadersCount = 0
    if (source) upload(source.stream, request)
    else request.end(bytes)
    return request
  }

  private secureAgent(): http.Agent {
    const https: typeof import('node:https') = require('node:https')
    this.secure ??= new https.Agent(agentOptions)
    return this.secure
  }
}

const timedOut = new Fault(Cause.timeout)

/** Node removes only the chunks, and would pass off what is left as the body. */
function hasOtherCoding(lines: HeaderLines): boolean {
  const coding = joinedValue(lines, 'transfer-encoding')
  return coding !== undefined && coding.toLowerCase() !== 'chunked'
}

function upload(source: Readable, request: http.ClientRequest): void {
  const checkWhole = () => source.readableEnded || request.destroy(new Error('the body to send was cut short'))
  if (source.destroyed) checkWhole()
  source.on('close', checkWhole)
  // What an origin leaves unread must still be taken from the client, or its connection would stall.
  request.on('close', () => source.unpipe(request).resume())
  source.on('data', countStreamed).pipe(request)
}

function received(message: http.IncomingMessage, status: number, method: string): OutboundResponse {
  const headers = endToEnd(message.rawHeaders)
  const length = hasNoBody(status) ? 0 : Number(firstValue(headers, 'content-length') ?? -1)
  return { status, headers, body: new StreamBody(message, length, isGzip(headers), method === 'HEAD') }
}
