// Runs a closure as js-compute does: in a fresh instance for each request, with only that engine's globals.

import { Readable } from 'node:stream'
import { format } from 'node:util'
import type { Bindings, Observer } from '../fastly/bindings.ts'
import { type Body, StreamBody } from '../node/body.ts'
import { refuse, type Services } from '../node/exchange.ts'
import { sortedPairs } from '../runtime/headers.ts'
import { Cause, type Exchange, type Fault, type HeaderLines, type Reply } from '../runtime/host.ts'
import { firstValue, levelNames, logLine } from '../runtime/wire.ts'
import { fastlyModules } from './fastly-modules.ts'
import type { BridgedServices } from './services.ts'

/** The closure as a function. Each key of `scope` hides or replaces the global of that name. */
export type Closure = (scope: Record<string, unknown>) => void

/** The globals of js-compute that Node has too, beside those of the language. */
const webGlobals =
  `atob btoa Blob clearInterval clearTimeout CompressionStream crypto DecompressionStream Event EventTarget
  File FormData Headers performance queueMicrotask ReadableStream Request setInterval setTimeout structuredClone
  TextDecoder TextEncoder TransformStream URL URLSearchParams WritableStream`.split(/\s+/)

const languageGlobals: string[] = require('node:vm')
  .runInNewContext('Object.getOwnPropertyNames(globalThis)')
  .filter((name: string) => name !== 'WebAssembly' && name !== 'Intl')

type Content = Uint8Array | ReadableStream | null

interface Init {
  status?: number
  method?: string
  headers?: [string, string][]
  body?: Content
  backend?: string
  cacheOverride?: string
}

/** Remembers what it was made of, because Node's `Headers` joins the repeats that js-compute sends apart. */
class Answer extends Response {
  readonly parts: { body: Content; init: Init }

  constructor(body: Content = null, init: Init = {}) {
    super(body as never, init)
    this.parts = { body, init }
  }
}

/** As on Fastly, a body that is handed on unread stays outside the engine, and keeps its length. */
const unread = new WeakMap<ReadableStream, Body>()

function streamOf(source: Body): ReadableStream {
  // Unlike Readable.toWeb, this reads nothing until it is asked to.
  const chunks = source.stream[Symbol.asyncIterator]()
  const pull = async (controller: ReadableStreamDefaultController) => {
    unread.delete(stream)
    const { done, value } = await chunks.next()
    if (done) controller.close()
    else controller.enqueue(value)
  }
  const stream: ReadableStream = new ReadableStream({ pull }, { highWaterMark: 0 })
  unread.set(stream, source)
  return stream
}

function incoming(lines: HeaderLines, source: Body | undefined) {
  return { headers: sortedPairs(lines, ', '), body: source ? streamOf(source) : null }
}

type Outgoing = Pick<Reply, 'headers' | 'body' | 'stream'>

function outgoing(content: Content | undefined, pairs: [string, string][] = []): Outgoing {
  const headers = pairs.flat()
  if (!(content instanceof ReadableStream)) return { headers, body: content ?? '', stream: undefined }
  const length = Number(firstValue(headers, 'content-length') ?? -1)
  return { headers, body: '', stream: unread.get(content) ?? bodyOf(Readable.fromWeb(content as never), length) }
}

function bodyOf(stream: Readable, length = -1): Body {
  stream.on('error', () => {})
  return new StreamBody(stream, length)
}

/** An answer to HEAD has no content, and may declare a length. */
function headOnly(pairs: [string, string][] = []): Outgoing {
  const headers = pairs.flat()
  const length = firstValue(headers, 'content-length')
  if (length === undefined) return { headers, body: '', stream: bodyOf(Readable.from([])) }
  return { headers, body: Buffer.allocUnsafeSlow(Number(length)), stream: undefined }
}

function fetchOver(exchange: Exchange, bindings: Bindings) {
  return async (url: string, { method = 'GET', headers, body, backend, cacheOverride }: Init = {}) => {
    if (cacheOverride !== 'pass') throw new TypeError('fetch: the local host has no cache')
    if (backend === undefined ? !bindings.dynamicBackends : !bindings.backends.some(([, name]) => name === backend)) {
      throw new TypeError('fetch: the service has no such backend')
    }
    const response = await exchange
      .fetch({ method, url, timeoutMs: 0, ...outgoing(body, headers) })
      .catch((fault: Fault) => {
        throw new TypeError(fault.cause === Cause.timeout ? 'HTTP response timeout.' : fault.detail)
      })
    return Object.assign(incoming(response.headers, response.body as Body), { status: response.status })
  }
}

function instantiate(closure: Closure, bindings: Bindings, exchange?: Exchange, services?: Services) {
  const duringRequest = <T>(value: T | undefined): T => {
    if (value === undefined) throw new Error('this can be used only while a request is being handled')
    return value
  }
  const log = (line: string) => {
    const level = levelNames.indexOf(line.split(': ', 1)[0])
    if (level > 0 && exchange) exchange.log(level, line.slice(logLine(level, '').length))
    else console.error(line)
  }
  const print = (...values: unknown[]) => log(format(...values))
  const modules = fastlyModules(bindings, () => duringRequest(services), log)
  let listener: ((event: object) => void) | undefined
  const globals: Record<string, unknown> = {}
  for (const name of [...languageGlobals, ...webGlobals]) {
    Object.defineProperty(globals, name, {
      configurable: true,
      get: () => Reflect.get(globalThis, name),
      set: (value) => Object.defineProperty(globals, name, { value, writable: true }),
    })
  }
  const own = {
    globalThis: globals,
    self: globals,
    Response: Answer,
    console: { log: print, info: print, warn: print, error: print, debug: print, trace: print },
    fetch: (url: string, init: Init) => fetchOver(duringRequest(exchange), bindings)(url, init),
    addEventListener(_type: string, added: typeof listener) {
      listener = added
    },
  }
  const module = { exports: {} as { observer: Observer } }
  const require = (name: string) => {
    if (!modules.has(name)) throw new Error(`${name} has no local stand-in`)
    return modules.get(name)
  }
  Object.assign(globals, own)
  closure({ ...own, module, require })
  return { listener, observer: module.exports.observer }
}

/** js-compute runs the module code when it compiles, so a failure there stops the start. */
export function runModuleCode(closure: Closure, bindings: Bindings): void {
  instantiate(closure, bindings)
}

export function runClosure(closure: Closure, bindings: Bindings, exchange: Exchange, services: BridgedServices): void {
  const { listener, observer } = instantiate(closure, bindings, exchange, services)
  let failure: Reply['failure']
  observer.bodyBytes = services.bodyBytes
  observer.durationMs = services.durationMs - services.graceMs
  observer.local = exchange
  observer.onFailure = (reported) => {
    failure = reported
  }
  const { method, scheme, host, target } = exchange
  const body = method === 'GET' || method === 'HEAD' ? undefined : (exchange.body as Body)
  const url = `${scheme}://${host}${target}`
  listener?.({
    request: Object.assign(incoming(exchange.headers, body), { method, url }),
    respondWith(answer: Promise<Answer>) {
      const send = ({ parts: { body, init } }: Answer) => {
        const reply = method === 'HEAD' && body === null ? headOnly(init.headers) : outgoing(body, init.headers)
        exchange.respond({ ...reply, status: init.status ?? 200, failure })
      }
      answer.then(send, (error) => refuse(exchange, 500, `${error}`))
    },
  })
}
