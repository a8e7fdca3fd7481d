// WebSocket-over-HTTP: a proxy posts each batch of a connection's events, and the answer holds those to send.
// An event is `NAME\r\n`, or `NAME LENGTH\r\nCONTENT\r\n` with the length in hex.

import type { HandoffOptions } from '@pulse-compute/grip'
import type { PulseContext, PulseRequest, PulseResponse } from '@pulse-compute/runtime'
import { lowerCase, parseDigits } from '../ascii/ascii.ts'
import { amend, bytes, bytesResponse, defer, handOff, requestBytes, wait } from '../runtime/intrinsics.ts'
import { channelsOf } from './channel.ts'

const eventsType = 'application/websocket-events'

export function isWebSocket(request: PulseRequest): boolean {
  // Before a hand-off to Fanout, a connection is still the client's own upgrade request.
  const upgrades = request.method === 'GET' && lowerCase(request.header('upgrade') ?? '') === 'websocket'
  return upgrades || carriesEvents(request)
}

function carriesEvents(request: PulseRequest): boolean {
  const type = `${request.header('content-type')};`
  return request.method === 'POST' && lowerCase(type.slice(0, type.indexOf(';'))).trim() === eventsType
}

export function handoff(options: HandoffOptions): PulseResponse {
  const channels = channelsOf(options)
  // The proxy makes the 101 of a 200.
  const status = options.status === 101 ? 200 : (options.status ?? 200)
  const body = bytes(`${options.body ?? ''}`)
  const head = { status, headers: options.headers }
  // Made now, so that a bad status or header is thrown at the call.
  const plain = bytesResponse(head, body)
  if (status !== 200) return plain
  return defer(async (ctx: PulseContext) => {
    if (!carriesEvents(ctx.req)) return handOff(plain)
    const events = answerEvents(await wait(requestBytes(ctx)), channels, body)
    if (events === undefined) return ctx.text('Bad Request', { status: 400 })
    const headers = { 'content-type': eventsType, 'sec-websocket-extensions': 'grip' }
    return handOff(amend(bytesResponse(head, events), { headers }))
  })
}

/** Gives the events that answer a batch, or `undefined` if it is malformed. Both have a character for each byte. */
function answerEvents(batch: string, channels: string[], greeting: string): string | undefined {
  let opening = ''
  for (let start = 0; start < batch.length; ) {
    const lineEnd = batch.indexOf('\r\n', start)
    if (lineEnd < 0) return undefined
    const line = batch.slice(start, lineEnd)
    const space = line.indexOf(' ')
    const name = space < 0 ? line : line.slice(0, space)
    const end = space < 0 ? lineEnd : lineEnd + 2 + parseDigits(line.slice(space + 1), 16)
    if (!(end < batch.length && batch.startsWith('\r\n', end))) return undefined
    if (name === 'CLOSE') return opening + batch.slice(start, end + 2)
    if (name === 'OPEN' && start === 0) opening = openingEvents(channels, greeting)
    start = end + 2
  }
  return opening
}

/** With the grip extension, `c:` starts a message for the proxy and `m:` one for the client. */
function openingEvents(channels: string[], greeting: string): string {
  let events = 'OPEN\r\n'
  for (let at = 0; at < channels.length; at++) {
    events += textEvent(bytes(`c:{"type":"subscribe","channel":${JSON.stringify(channels[at])}}`))
  }
  return greeting === '' ? events : events + textEvent(`m:${greeting}`)
}

function textEvent(content: string): string {
  let length = ''
  for (let rest = content.length; rest > 0; rest >>= 4) length = '0123456789abcdef'.charAt(rest & 15) + length
  return `TEXT ${length}\r\n${content}\r\n`
}
