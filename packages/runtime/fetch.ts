import type { FetchOptions, FetchResponse } from '@pulse-compute/runtime'
import { effect } from './effects.ts'
import { pulseError } from './errors.ts'
import { checkedLines } from './headers.ts'
import type { OutboundRequest, OutboundResponse } from './host.ts'
import type { Invocation } from './invocation.ts'
import { contentOf, type Implements, isRequestBody, Message, transferError } from './message.ts'
import { jsonText, withType } from './response.ts'
import { normalizeFetchUrl } from './target.ts'
import { jsonType } from './wire.ts'

function standardMethod(method: unknown): string | undefined {
  const isStandard = typeof method === 'string' && /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/i.test(method)
  return isStandard ? method.toUpperCase() : undefined
}

export class Fetched extends Message implements Implements<FetchResponse> {
  readonly #status: number

  constructor(invocation: Invocation, response: OutboundResponse) {
    super(invocation, response)
    this.#status = response.status
  }

  get status(): number {
    return this.#status
  }

  get ok(): boolean {
    return this.#status < 300
  }
}

/** Sends a fetch at once. The effect gives the response, and has `text` and `json` for its body alone. */
export function startFetch(invocation: Invocation, url: unknown, options: unknown): Promise<Fetched> {
  let deadline = 0
  const send = async () => {
    const request = outboundRequest(invocation, url, options ?? {})
    if (request.timeoutMs > 0) deadline = Date.now() + request.timeoutMs
    const response = await invocation.effects.perform(() => invocation.exchange.fetch(request), transferError)
    return new Fetched(invocation, response)
  }
  const head = effect(send())
  // One timeout covers the head and the body.
  const read = async (asJson: boolean, schema?: unknown) =>
    await Message.read(await head, asJson, schema, deadline && Math.max(deadline - Date.now(), 1))
  return Object.assign(head, { text: () => effect(read(false)), json: (schema: unknown) => effect(read(true, schema)) })
}

const takesNoBody = (method: string | undefined) => method === 'GET' || method === 'HEAD'

function outboundRequest({ setup, exchange }: Invocation, rawUrl: unknown, options: FetchOptions): OutboundRequest {
  const url = normalizeFetchUrl(`${rawUrl}`, setup.settings.origins)
  if (url === undefined) throw pulseError('FETCH_URL_INVALID', 'the fetch URL is invalid')
  const { body, json, timeoutMs } = options
  const method = options.method === undefined ? 'GET' : standardMethod(options.method)
  // As in Fetch, a GET has no body, so a proxy may pass on that of any request.
  const isAbsent = takesNoBody(method) && takesNoBody(exchange.method) && isRequestBody(body)
  const hasBody = body !== undefined && body !== null && !isAbsent
  const hasJson = json !== undefined
  if (
    method === undefined ||
    (hasBody && hasJson) ||
    ((hasBody || hasJson) && takesNoBody(method)) ||
    (timeoutMs !== undefined && !(typeof timeoutMs === 'number' && timeoutMs > 0))
  ) {
    throw pulseError('FETCH_URL_INVALID', 'the fetch options are invalid')
  }
  const request: OutboundRequest = {
    method,
    url,
    headers: checkedLines(options.headers, 'FETCH_URL_INVALID'),
    body: '',
    stream: undefined,
    timeoutMs: Math.min(Math.ceil(timeoutMs ?? 0), 2 ** 31 - 1),
  }
  if (hasJson) {
    request.body = jsonText(setup, json, options.schema)
    withType(request.headers, jsonType)
  } else if (hasBody) {
    Object.assign(request, contentOf(body))
    if (!request.stream) withType(request.headers, 'text/plain;charset=UTF-8')
  }
  return request
}
