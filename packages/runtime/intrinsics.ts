// What the first-party packages are built on, and no app can import. This is the JavaScript target's form. On the
// native one, internal/lower/intrinsics.go compiles each call to a function of the guest.

import type { FetchResponse, HeaderList, OpaqueBody, PulseContext, PulseResponse } from '@pulse-compute/runtime'
import { Context, readSecret } from './context.ts'
import { blameOrigin } from './errors.ts'
import { Fetched } from './fetch.ts'
import { checkedLines, joinedValue } from './headers.ts'
import type { HostBody, Reply } from './host.ts'
import { storeError } from './kv.ts'
import { Message, transferError } from './message.ts'
import { Built, checkedStatus, Deferred } from './response.ts'
import { encodeUtf8 } from './utf8.ts'

/** The whole body of a function that is an effect is `return effect(start(...))`, where `start` is async. */
export { effect } from './effects.ts'

/** Something that the host has been asked for. A package returns it from `start`, or gives it to `wait` or `finish`. */
export type Operation<T> = Promise<T>

interface Head {
  status?: number | undefined
  headers?: HeaderList | undefined
}

export interface Asset {
  /** That of the whole asset. */
  size: number
  etag: string
  body: OpaqueBody
}

const invocationOf = (ctx: PulseContext) => Context.invocationOf(ctx as unknown as Context)
const asResponse = (response: Built | Deferred) => response as unknown as PulseResponse

/** A constant that the package's lowerer took from the profile. */
export function setting(ctx: PulseContext, name: string): string {
  return invocationOf(ctx).setup.settings.packages[name]
}

/** Awaited at once, it gives an operation's result. */
export function wait<T>(operation: Operation<T>): Promise<T> {
  return operation
}

/** The same operation, giving what a function that is not async makes of its result. */
export async function finish<T, Result>(operation: Operation<T>, make: (result: T) => Result): Operation<Result> {
  return make(await operation)
}

export function secret(ctx: PulseContext, name: string): Operation<string> {
  return readSecret(invocationOf(ctx), name) as Promise<string>
}

/** Looks a checked key up. The body holds the bytes of `slice(from, to)`, and is for `received`. */
export async function asset(
  ctx: PulseContext,
  store: string,
  key: string,
  from: number,
  to: number,
): Operation<Asset | undefined> {
  const { effects, exchange } = invocationOf(ctx)
  const found = await effects.perform(
    () => exchange.asset(store, key, from, to),
    (fault) => storeError(store, fault),
  )
  return found as Asset | undefined
}

/** Sends text to a URL of the profile's, which `origins` does not bind. */
export async function post(
  ctx: PulseContext,
  url: string,
  headers: HeaderList,
  body: string,
): Operation<{ status: number; text: string }> {
  const { effects, exchange } = invocationOf(ctx)
  const lines = checkedLines(headers, 'FETCH_URL_INVALID')
  const request = { method: 'POST', url, headers: lines, body, stream: undefined, timeoutMs: 0 }
  const response = await effects.perform(() => exchange.fetch(request), transferError)
  const reply = await effects.perform(
    () => exchange.read(response.body, exchange.bodyLimit, 0),
    (fault) => blameOrigin(transferError(fault)) as Error,
  )
  return { status: response.status, text: new TextDecoder().decode(reply) }
}

/** The request's body, with one character for each byte. */
export async function requestBytes(ctx: PulseContext): Operation<string> {
  return latin1(await Message.bytes(ctx.req as unknown as Message, 0))
}

/** The UTF-8 of a text, with one character for each byte. */
export function bytes(text: string): string {
  return latin1(encodeUtf8(text))
}

function latin1(data: Uint8Array): string {
  const step = 4096
  let text = ''
  for (let at = 0; at < data.length; at += step) text += String.fromCharCode(...data.subarray(at, at + step))
  return text
}

/** A response whose body has one character for each byte. */
export function bytesResponse({ status, headers }: Head, body: string): PulseResponse {
  const data = Uint8Array.from(body, (character) => character.charCodeAt(0))
  return asResponse(new Built(checkedStatus(status, 200), checkedLines(headers, 'RESPONSE_ENCODE'), data))
}

/** A response that an app can look at and return, as it can a fetched one. */
export function received(ctx: PulseContext, init: Head & { status: number; body?: OpaqueBody }): FetchResponse {
  const headers = checkedLines(init.headers, 'RESPONSE_ENCODE')
  const response = new Fetched(invocationOf(ctx), { status: init.status, headers, body: init.body as HostBody })
  return response as unknown as FetchResponse
}

/** A response with the body of another. The status and the headers that are given replace that one's. */
export function amend(response: object, head: Head): PulseResponse {
  const original = replyOf(response)
  const given = checkedLines(head.headers, 'RESPONSE_ENCODE')
  const kept = original.headers.filter((_, at, lines) => joinedValue(given, lines[at & ~1]) === undefined)
  const status = checkedStatus(head.status, original.status)
  const complete = (body: Reply['body']) => new Built(status, [...kept, ...given], body, original.stream)
  if (response instanceof Built || response instanceof Fetched) return asResponse(complete(original.body))
  // One that module code made is returned by many requests.
  let read: Promise<ArrayBuffer> | undefined
  return defer(async () => {
    read ??= (response as Response).arrayBuffer()
    return asResponse(complete(new Uint8Array(await read)))
  })
}

/** The body of one of the platform's responses can only be read later. */
function replyOf(response: object): Omit<Reply, 'failure'> {
  if (response instanceof Built) return Built.replyOf(response)
  if (response instanceof Fetched) {
    const { headers, body } = Message.take(response)
    return { status: response.status, headers, body: '', stream: body }
  }
  if (!(response instanceof Response)) throw new TypeError('A response is needed')
  return { status: response.status, headers: [...response.headers].flat(), body: '', stream: undefined }
}

/** Marks a new response as one for a proxy, to which a host may pass the request instead. */
export function handOff(response: PulseResponse): PulseResponse {
  const marked: unknown = response
  if (marked instanceof Deferred) return defer(async (ctx) => handOff((await marked.make(ctx)) as PulseResponse))
  Built.replyOf(marked as Built).handOff = true
  return response
}

/** A response that is made, once a handler has returned it, by a function of the context. */
export function defer(make: (ctx: PulseContext) => PulseResponse | Promise<PulseResponse>): PulseResponse {
  return asResponse(new Deferred(make as Deferred['make']))
}
