import { pulseError } from './errors.ts'
import { checkedLines, checkedValue } from './headers.ts'
import type { HeaderLines, HostBody, Reply } from './host.ts'
import { stringifyJson } from './json.ts'
import { contentOf } from './message.ts'
import { encode, optionalCodec } from './schemas.ts'
import type { Setup } from './settings.ts'
import { escapeNonAscii } from './target.ts'
import { firstValue, jsonType, textType } from './wire.ts'

/** A response that an app has made. It shows the app nothing. */
export class Built {
  readonly #reply: Reply

  constructor(status: number, headers: HeaderLines, body: Reply['body'], stream?: HostBody) {
    this.#reply = { status, headers, body, stream, failure: undefined }
  }

  static replyOf(response: Built): Reply {
    return response.#reply
  }
}

/** A response that a package completes, as a handler would, once it has been returned. */
export class Deferred {
  constructor(readonly make: (ctx: unknown) => unknown) {}
}

interface Options {
  status?: unknown
  headers?: unknown
  schema?: unknown
  body?: unknown
}

export function checkedStatus(status: unknown, fallback: number): number {
  if (status === undefined) return fallback
  if (typeof status === 'number' && Number.isInteger(status) && status >= 200 && status <= 599) return status
  throw pulseError('RESPONSE_ENCODE', 'the status is invalid')
}

/** Adds a content type unless there is one. */
export function withType(lines: HeaderLines, type: string): HeaderLines {
  if (firstValue(lines, 'content-type') === undefined) lines.push('content-type', type)
  return lines
}

/** Refuses a bare status or body, which would otherwise give an empty set of options and so a 200. */
function checkedOptions(given: unknown): Options {
  if (given === undefined || typeof given === 'object' || typeof given === 'function') return given ?? {}
  throw pulseError('RESPONSE_ENCODE', 'the options must be an object')
}

function optionsOf({ schemas }: Setup, given: unknown): Options {
  if (typeof given !== 'string') return checkedOptions(given)
  const responseCase = schemas.responses.get(given)
  if (!responseCase) throw new TypeError('the response case is unknown')
  return responseCase
}

function typed(body: string, type: string, { status, headers }: Options): Built {
  const code = checkedStatus(status, 200)
  if (headers === undefined) return new Built(code, ['content-type', type], body)
  return new Built(code, withType(checkedLines(headers, 'RESPONSE_ENCODE'), type), body)
}

export function jsonText(setup: Setup, value: unknown, schema: unknown): string {
  const codec = optionalCodec(setup, schema)
  return codec ? encode(setup, codec, value) : (stringifyJson(value) ?? 'null')
}

export function jsonResponse(setup: Setup, value: unknown, given: unknown): Built {
  const options = optionsOf(setup, given)
  return typed(jsonText(setup, value, options.schema), jsonType, options)
}

export function textResponse(setup: Setup, text: unknown, given: unknown): Built {
  return typed(`${text}`, textType, optionsOf(setup, given))
}

export function plainResponse(given: unknown): Built {
  const { status, headers, body } = checkedOptions(given)
  const code = checkedStatus(status, 200)
  const lines = checkedLines(headers, 'RESPONSE_ENCODE')
  const content = contentOf(body)
  return new Built(code, lines, content.body, content.stream)
}

export function redirectResponse(url: unknown, status: unknown): Built {
  const location = checkedValue(escapeNonAscii(`${url}`), 'RESPONSE_ENCODE')
  return new Built(checkedStatus(status, 302), ['location', location], '')
}
