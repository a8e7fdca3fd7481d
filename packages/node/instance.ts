import { createHash, randomInt } from 'node:crypto'
import type { Exchange, Failure, HeaderLines } from '../runtime/host.ts'
import * as abi from './abi.ts'

type Allocator = (length: number) => Buffer

interface Exports {
  memory: WebAssembly.Memory
  pulse_abi(): number
  pulse_init(seed: number): number
  pulse_open(size: number): number
  pulse_start(request: number, ...lengthsAndLimit: number[]): number
  pulse_alloc(request: number, size: number): number
  pulse_resume(request: number): number
  pulse_abort(request: number, reason: number): number
  pulse_close(request: number): void
}

/** One instance of the portable module, and access to its memory. Records are addressed by word, as in the ABI. */
export class Instance {
  readonly exports: Exports
  readonly readsHeaders: boolean
  /** The request whose call is running, which gets the log lines. */
  running: Exchange | undefined
  /** How many requests are open. */
  requests = 0
  broken = false

  private bytes = Buffer.alloc(0)
  private words = new Uint32Array(0)

  constructor(module: WebAssembly.Module) {
    const pulse_host = {
      pulse_log: (level: number, address: number, length: number) => {
        this.sync()
        this.running?.log(level, this.bytes.toString('utf8', address >>> 0, (address >>> 0) + length))
      },
      pulse_tick() {},
      pulse_sha256: (first: number, firstLength: number, second: number, secondLength: number, digest: number) => {
        this.sync()
        const hash = createHash('sha256').update(this.view(first, firstLength)).update(this.view(second, secondLength))
        this.writeLatin1(digest, hash.digest('binary'))
      },
    }
    this.exports = new WebAssembly.Instance(module, { pulse_host }).exports as unknown as Exports
    const bits = this.exports.pulse_abi()
    if ((bits & abi.VersionMask) !== abi.Version) throw new Error('the module is from another release of Pulse')
    this.readsHeaders = (bits & abi.ReadsHeaders) !== 0
    let step: number
    try {
      step = this.exports.pulse_init(randomInt(2 ** 32))
    } catch {
      throw new Error('the module code ran out of steps, memory or call depth')
    }
    this.sync()
    if (step !== 0) {
      const { name, message, position } = this.failure(this.word(step, abi.StepFailure))
      throw new Error(`the module code threw ${name || 'a value'}: ${message}${position && ` at ${position}`}`)
    }
  }

  get size(): number {
    return this.bytes.length
  }

  /** Renews the views. Any call into the module may grow its memory, which empties them. */
  sync(): void {
    if (this.words.length > 0) return
    this.bytes = Buffer.from(this.exports.memory.buffer)
    this.words = new Uint32Array(this.exports.memory.buffer)
  }

  private view(address: number, length: number): Uint8Array {
    return new Uint8Array(this.bytes.buffer, address >>> 0, length)
  }

  word(record: number, index: number): number {
    return this.words[(record >>> 2) + index]
  }

  setWord(record: number, index: number, value: number): void {
    this.words[(record >>> 2) + index] = value
  }

  number(record: number, index: number): number {
    return this.bytes.readDoubleLE((record >>> 0) + 4 * index)
  }

  setNumber(record: number, index: number, value: number): void {
    this.bytes.writeDoubleLE(value, (record >>> 0) + 4 * index)
  }

  text(record: number, index: number, encoding: 'utf8' | 'latin1' = 'utf8'): string {
    const start = this.word(record, index)
    const length = this.word(record, index + 1)
    return length === 0 ? '' : this.bytes.toString(encoding, start, start + length)
  }

  /** A text's bytes, in a buffer that outlives the request. */
  copy(record: number, index: number, allocate: Allocator = Buffer.allocUnsafe): Buffer {
    const start = this.word(record, index)
    const copy = allocate(this.word(record, index + 1))
    this.bytes.copy(copy, 0, start, start + copy.length)
    return copy
  }

  /** A text's bytes, as a string if they are a little ASCII, which is cheaper to send. */
  content(record: number, index: number, allocate?: Allocator): string | Buffer {
    const length = this.word(record, index + 1)
    const text = length <= 8192 ? this.text(record, index, 'latin1') : ''
    return Buffer.byteLength(text) === length ? text : this.copy(record, index, allocate)
  }

  headers(record: number, index: number): HeaderLines {
    const block = this.text(record, index, 'latin1')
    const lines: HeaderLines = []
    for (let start = 0; start < block.length; ) {
      const colon = block.indexOf(':', start)
      const end = block.indexOf('\r', colon)
      lines.push(block.slice(start, colon), block.slice(colon + 2, end))
      start = end + 2
    }
    return lines
  }

  failure(record: number): Failure {
    return {
      name: this.text(record, abi.FailureName),
      code: this.text(record, abi.FailureCode),
      message: this.text(record, abi.FailureMessage),
      position: this.text(record, abi.FailurePosition),
    }
  }

  writeLatin1(address: number, text: string): void {
    this.sync()
    this.bytes.write(text, address >>> 0, text.length, 'latin1')
  }

  /** Puts data in the request's arena, and points a text at it. */
  setText(
    request: number,
    record: number,
    index: number,
    data: string | Uint8Array,
    encoding: 'utf8' | 'latin1',
  ): void {
    const length = typeof data === 'string' ? Buffer.byteLength(data, encoding) : data.length
    const address = this.exports.pulse_alloc(request, length) >>> 0
    this.sync()
    if (typeof data === 'string') this.bytes.write(data, address, length, encoding)
    else this.bytes.set(data, address)
    this.setWord(record, index, address)
    this.setWord(record, index + 1, length)
  }
}

export function headerBlock(lines: HeaderLines): string {
  let block = ''
  for (let at = 0; at < lines.length; at += 2) block += `${lines[at]}: ${lines[at + 1]}\r\n`
  return block
}
