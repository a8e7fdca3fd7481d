const kinds = {
  SCHEMA_DECODE: [400, 'SchemaDecodeError'],
  SCHEMA_JSON_MALFORMED: [400, 'SchemaDecodeError'],
  BODY_DECODE: [400, 'BodyDecodeError'],
  REQUEST_BODY_INVALID_UTF8: [400, 'BodyDecodeError'],
  FETCH_URL_INVALID: [400, 'FetchRequestError'],
  BODY_TOO_LARGE: [413, 'BodyTooLargeError'],
  SCHEMA_CONTENT_TYPE: [415, 'SchemaDecodeError'],
  SCHEMA_ENCODE: [500, 'SchemaEncodeError'],
  RESPONSE_ENCODE: [500, 'ResponseEncodeError'],
  SECRET_MISSING: [500, 'BindingError'],
  FETCH_NETWORK: [502, 'FetchNetworkError'],
  STORE_UNAVAILABLE: [503, 'BindingError'],
  FETCH_TIMEOUT: [504, 'FetchTimeoutError'],
  CONTINUATION_EXPIRED: [504, 'ContinuationExpiredError'],
} as const

/** How one of Pulse's errors is answered. It is kept beside the error, where an app can neither read nor forge it. */
export interface Verdict {
  status: number
  code: string
  message: string
  /** The host's account of the cause, for the log alone. */
  detail: string
}

const verdicts = new WeakMap<object, Verdict>()

export function pulseError(kind: keyof typeof kinds, message: string, detail = ''): Error {
  const [status, name] = kinds[kind]
  const code = `PULSE_${kind}`
  const error = Object.defineProperty(new Error(message), 'name', { value: name, writable: true, configurable: true })
  verdicts.set(error, { status, code, message, detail })
  return Object.assign(error, { code })
}

export function verdictOf(error: unknown): Verdict | undefined {
  return verdicts.get(error as object)
}

/** A bad body is the client's fault, unless an origin sent it. */
export function blameOrigin(error: unknown): unknown {
  const verdict = verdictOf(error)
  if (verdict && verdict.status < 500) verdict.status = 502
  return error
}

export function expiredError(): Error {
  return pulseError('CONTINUATION_EXPIRED', 'the request took too long')
}

export function tooLargeError(): Error {
  return pulseError('BODY_TOO_LARGE', 'the body is too large')
}
