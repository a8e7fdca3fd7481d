import { asFault, Cause, Fault, type HeaderLines } from '../runtime/host.ts'
import { firstValue } from '../runtime/wire.ts'

/** The body of the request or of a fetched response. */
export class Body {
  /** The declared size in decimal, if there is one. */
  readonly length: string | undefined

  constructor(
    private readonly message: Pick<Response, 'body'>,
    headers: HeaderLines,
    private readonly gzip = false,
    /** Whether it answers HEAD, so that no bytes follow its declared size. */
    readonly headOnly = false,
  ) {
    this.length = firstValue(headers, 'content-length')
  }

  /** Handed to `fetch` or `Response` unread, it goes from one connection to the other outside the engine. */
  get stream(): ReadableStream<Uint8Array> | null {
    return this.headOnly ? null : this.message.body
  }

  async read(limit: number): Promise<Uint8Array> {
    const { stream } = this
    if (!stream) return new Uint8Array(0)
    // The encoded side is bounded too, since empty blocks decode to nothing.
    const bound = this.gzip ? limit + Math.ceil(limit / 8) + 1024 : limit
    if (Number(this.length) > bound) throw new Fault(Cause.tooLarge)
    const bytes = await collect(stream, bound, Cause.network)
    return this.gzip && bytes.length > 0 ? collect(gunzipped(bytes), limit, Cause.undecodable) : bytes
  }
}

/** Small pieces keep what one of them inflates to near the limit. */
function gunzipped(encoded: Uint8Array): ReadableStream<Uint8Array> {
  const pieceBytes = 4096
  let at = 0
  const pieces = new ReadableStream({
    pull(controller) {
      if (at < encoded.length) controller.enqueue(encoded.slice(at, at + pieceBytes))
      else controller.close()
      at += pieceBytes
    },
  })
  return pieces.pipeThrough(new DecompressionStream('gzip'))
}

async function collect(stream: ReadableStream<Uint8Array>, limit: number, cause: Fault['cause']): Promise<Uint8Array> {
  const reader = stream.getReader()
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length
      if (size > limit) throw new Fault(Cause.tooLarge)
      chunks.push(next.value)
    }
  } catch (error) {
    throw asFault(error, cause)
  }
  const whole = new Uint8Array(size)
  let at = 0
  for (const chunk of chunks) {
    whole.set(chunk, at)
    at += chunk.length
  }
  return whole
}
