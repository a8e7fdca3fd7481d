import { once } from 'node:events'
import type { ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { Cause, Fault } from '../runtime/host.ts'
import { countStreamed } from './stream-garbage.ts'

const empty = Buffer.alloc(0)

/** What this host holds behind a `HostBody`. */
export interface Body {
  readonly stream: Readable
  /** The declared size, or -1. */
  readonly length: number
  /** Whether it answers HEAD, so that no bytes follow its declared size. */
  readonly headOnly: boolean
  read(limit: number, timeoutMs: number): Promise<Uint8Array>
  /** Sends it to a client, and settles when that has ended in any way. */
  send(response: ServerResponse): Promise<void>
  /** Frees what it holds, read or not. */
  release(): void
}

/** A body that is all in memory. */
export class MemoryBody implements Body {
  readonly headOnly = false

  constructor(private readonly content: Uint8Array) {}

  get stream(): Readable {
    return Readable.from([this.content], { objectMode: false })
  }

  get length(): number {
    return this.content.length
  }

  async read(limit: number): Promise<Uint8Array> {
    if (this.length > limit) throw new Fault(Cause.tooLarge)
    return this.content
  }

  async send(response: ServerResponse): Promise<void> {
    response.end(this.content)
  }

  release(): void {}
}

/** The body of the request, of a fetched response or of a file. */
export class StreamBody implements Body {
  constructor(
    /** An HTTP message is `complete` once all of it has arrived. */
    readonly stream: Readable & { complete?: boolean },
    readonly length: number,
    private readonly gzip = false,
    readonly headOnly = false,
  ) {}

  read(limit: number, timeoutMs: number): Promise<Buffer> {
    if (!this.gzip) return this.collect(limit, timeoutMs)
    // The encoded side is bounded too, since empty blocks decode to nothing.
    return this.collect(limit + Math.ceil(limit / 8) + 1024, timeoutMs).then((encoded) => gunzip(encoded, limit))
  }

  private collect(limit: number, timeoutMs: number): Promise<Buffer> {
    const { stream } = this
    const length = this.headOnly ? -1 : this.length
    if (length > limit) return Promise.reject(new Fault(Cause.tooLarge))
    if (stream.complete && stream.readableLength <= limit) return Promise.resolve(stream.read() ?? empty)
    if (stream.destroyed) return Promise.reject(cutShort)
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = []
      let size = 0
      const timer = timeoutMs > 0 ? setTimeout(() => settle(new Fault(Cause.timeout)), timeoutMs) : undefined
      const settle = (fault?: Fault) => {
        if (size < 0) return
        clearTimeout(timer)
        if (fault) reject(fault)
        else resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, size))
        size = -1
      }
      stream.on('data', (chunk: Buffer) => {
        if (size < 0) return
        size += chunk.length
        chunks.push(chunk)
        if (size > limit) settle(new Fault(Cause.tooLarge))
        else if (size === length) settle()
      })
      stream.on('close', () => settle(stream.readableEnded ? undefined : cutShort))
    })
  }

  /** Streams to a client with back-pressure. A failure on either side ends both. */
  async send(response: ServerResponse): Promise<void> {
    const { stream } = this
    if (response.destroyed) return
    if (stream.destroyed && !stream.readableEnded) return void response.destroy()
    // A stream may be long in starting, as server-sent events are.
    if (stream.readableLength === 0) response.write('', 'latin1')
    stream.on('close', () => stream.readableEnded || response.destroy())
    stream.on('data', countStreamed).pipe(response)
    await once(response, 'close').catch(() => {})
  }

  /** Gives a fetched body's connection back, or closes it when bytes are still to come. */
  release(): void {
    if (this.stream.complete) this.stream.resume()
    else this.stream.destroy()
  }
}

const cutShort = new Fault(Cause.network, 'the body was cut short')

function gunzip(encoded: Buffer, limit: number): Buffer {
  if (encoded.length === 0) return encoded
  const zlib: typeof import('node:zlib') = require('node:zlib')
  let decoded: Buffer
  try {
    decoded = zlib.gunzipSync(encoded, { maxOutputLength: limit + 1 })
  } catch (error) {
    throw new Fault(error instanceof RangeError ? Cause.tooLarge : Cause.undecodable, (error as Error).message)
  }
  if (decoded.length > limit) throw new Fault(Cause.tooLarge)
  return decoded
}
