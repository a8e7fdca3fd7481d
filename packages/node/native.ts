// Drives a portable module through the state machine of docs/abi.md.

import type { Engine, Exchange, HostBody } from '../runtime/host.ts'
import * as abi from './abi.ts'
import { refuse } from './exchange.ts'
import { headerBlock, Instance } from './instance.ts'
import { type Owner, perform, type Result } from './operations.ts'
import { replyBuffer } from './reply-buffer.ts'

/** Memory never shrinks, so an instance that has grown past this takes no new requests. */
const retirementBytes = 256 << 20
/** While retired instances hold this much for their last requests, new ones are refused. */
const overloadBytes = 1 << 30

/** Runs the module code, and gives the engine for the module. */
export function nativeEngine(wasm: Uint8Array<ArrayBuffer>): Engine {
  const module = new WebAssembly.Module(wasm)
  let current = new Instance(module)
  let retired: Instance[] = []
  return (exchange) => {
    if (current.broken || current.size > retirementBytes) {
      const replacement = new Instance(module)
      retired.push(current)
      current = replacement
    }
    if (retired.length > 0) {
      retired = retired.filter((instance) => instance.requests > 0)
      if (retired.reduce((sum, instance) => sum + instance.size, 0) > overloadBytes) {
        return refuse(exchange, 503, 'the requests in flight hold all the memory that they may')
      }
    }
    new Run(current, exchange).start()
  }
}

/** One request inside an instance. */
class Run implements Owner {
  private request = 0
  private ended = false
  private fetched: HostBody[] | undefined

  constructor(
    readonly instance: Instance,
    readonly exchange: Exchange,
  ) {}

  bodyOf(handle: number): HostBody | undefined {
    if (handle === 0) return undefined
    return handle === abi.RequestHandle ? this.exchange.body : this.fetched?.[handle - abi.RequestHandle - 1]
  }

  start(): void {
    const { instance, exchange } = this
    const { method, scheme, host, target } = exchange
    const headers = instance.readsHeaders ? headerBlock(exchange.headers) : ''
    const head = method + scheme + host + target + headers
    instance.requests++
    this.advance(() => {
      this.request = instance.exports.pulse_open(head.length)
      instance.writeLatin1(this.request, head)
      return instance.exports.pulse_start(
        this.request,
        method.length,
        scheme.length,
        host.length,
        target.length,
        headers.length,
        abi.None,
        exchange.bodyLimit,
      )
    })
  }

  /** Makes calls that end in a step, and acts on it. */
  private advance(calls: () => number): void {
    if (this.ended) return
    const { instance } = this
    let step: number
    instance.running = this.exchange
    try {
      step = calls()
    } catch (trap) {
      step = this.recover(trap)
      if (step === 0) return
    }
    instance.sync()
    if (instance.word(step, abi.StepKind) === abi.StepResponse) this.respond(step)
    else this.performGroup(instance.word(step, abi.StepFirstOp))
  }

  /** Gives the response for a limit that was passed. Any other trap costs the instance, and gives 0. */
  private recover(trap: unknown): number {
    const { instance } = this
    try {
      const step = this.request && instance.exports.pulse_abort(this.request, abi.AbortTrapped)
      if (step !== 0) return step
    } catch {
      // The first trap is the cause.
    }
    this.ended = instance.broken = true
    instance.requests--
    refuse(this.exchange, 500, `the module trapped: ${trap}`)
    return 0
  }

  private performGroup(first: number): void {
    const { instance } = this
    const settled: [op: number, result: Result][] = []
    let count = 0
    this.exchange.onExpiry ??= this.expire.bind(this)
    for (let next = first; next !== 0; next = instance.word(next, abi.OpNext)) {
      const op = next
      count++
      perform(this, op, (result) => {
        if (settled.push([op, result]) < count) return
        this.advance(() => {
          for (const [op, result] of settled) this.store(op, result)
          return instance.exports.pulse_resume(this.request)
        })
      })
    }
  }

  private expire(): void {
    this.advance(() => this.instance.exports.pulse_abort(this.request, abi.AbortExpired))
  }

  private store(op: number, result: Result): void {
    const { instance, request } = this
    if (result.headers) instance.setText(request, op, abi.OpResultMeta, headerBlock(result.headers), 'latin1')
    if (result.meta !== '') instance.setText(request, op, abi.OpResultMeta, result.meta, 'utf8')
    if (result.body.length > 0) instance.setText(request, op, abi.OpResultBody, result.body, 'utf8')
    instance.sync()
    instance.setWord(op, abi.OpOutcome, result.outcome)
    instance.setWord(op, abi.OpStatus, result.status)
    if (result.number !== 0) instance.setNumber(op, abi.OpResultNumber, result.number)
    if (result.handle) {
      this.fetched ??= []
      instance.setWord(op, abi.OpResultHandle, abi.RequestHandle + this.fetched.push(result.handle))
    }
  }

  private respond(step: number): void {
    const { instance } = this
    const failure = instance.word(step, abi.StepFailure)
    const reply = {
      status: instance.word(step, abi.StepStatus),
      headers: instance.headers(step, abi.StepHeaders),
      body: instance.content(step, abi.StepBody, replyBuffer),
      stream: this.bodyOf(instance.word(step, abi.StepHandle)),
      failure: failure === 0 ? undefined : instance.failure(failure),
    }
    this.ended = true
    instance.requests--
    try {
      instance.exports.pulse_close(this.request)
    } catch {
      instance.broken = true
    }
    this.exchange.respond(reply)
  }
}
