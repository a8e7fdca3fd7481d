// Performs a portable module's operations. Each reads its inputs before it first waits, since the
// module's memory may have moved by the time it goes on.

import { asFault, Cause, type Exchange, Fault, type HeaderLines, type HostBody, type KvWrite } from '../runtime/host.ts'
import { firstValue } from '../runtime/wire.ts'
import * as abi from './abi.ts'
import type { Instance } from './instance.ts'

/** What the host writes back into an operation. */
export class Result {
  status = 0
  headers: HeaderLines | undefined
  number = 0
  handle: HostBody | undefined

  constructor(
    readonly outcome: number,
    readonly body: string | Uint8Array = '',
    readonly meta = '',
  ) {}
}

/** The request that an operation belongs to. */
export interface Owner {
  readonly instance: Instance
  readonly exchange: Exchange
  bodyOf(handle: number): HostBody | undefined
}

type Performer = (owner: Owner, op: number) => Promise<Result>

const writeOutcomes = { stored: abi.Done, conflict: abi.Conflict, unknown: abi.Unknown }

function send(owner: Owner, op: number) {
  const { instance } = owner
  return owner.exchange.fetch({
    method: instance.text(op, abi.OpName, 'latin1'),
    url: instance.text(op, abi.OpKey, 'latin1'),
    headers: instance.headers(op, abi.OpExtra),
    body: instance.content(op, abi.OpBody),
    stream: owner.bodyOf(instance.word(op, abi.OpHandle)),
    timeoutMs: timeout(instance, op),
  })
}

function timeout(instance: Instance, op: number): number {
  return Math.min(instance.word(op, abi.OpTime), 2 ** 31 - 1)
}

const fetchHead: Performer = async (owner, op) => {
  const response = await send(owner, op)
  const result = new Result(abi.Done)
  result.status = response.status
  result.headers = response.headers
  result.handle = response.body
  return result
}

const fetchBody: Performer = async (owner, op) => {
  const limit = owner.instance.word(op, abi.OpLimit)
  const timeoutMs = timeout(owner.instance, op)
  const deadline = timeoutMs && performance.now() + timeoutMs
  const response = await send(owner, op)
  const body = await owner.exchange.read(response.body, limit, deadline && Math.max(deadline - performance.now(), 1))
  const result = new Result(abi.Done, body)
  const typed = firstValue(response.headers, 'content-type') !== undefined
  result.status = response.status
  result.headers = typed ? response.headers.filter((_, at, lines) => lines[at & ~1] === 'content-type') : undefined
  return result
}

const readBody: Performer = async (owner, op) => {
  const { instance } = owner
  const body = owner.bodyOf(instance.word(op, abi.OpHandle)) as HostBody
  return new Result(abi.Done, await owner.exchange.read(body, instance.word(op, abi.OpLimit), timeout(instance, op)))
}

function binding(source: 'config' | 'secret'): Performer {
  return async ({ instance, exchange }, op) => {
    const value = await exchange[source](instance.text(op, abi.OpName))
    return new Result(value === undefined ? abi.Missing : abi.Done, value)
  }
}

const kvGet: Performer = async ({ instance, exchange }, op) => {
  const entry = await exchange.kv.get(instance.text(op, abi.OpName), instance.text(op, abi.OpKey))
  return new Result(entry ? abi.Done : abi.Missing, entry?.value, entry?.generation)
}

function kvWrite(condition: KvWrite['condition']): Performer {
  return async ({ instance, exchange }, op) => {
    const status = await exchange.kv.put(instance.text(op, abi.OpName), instance.text(op, abi.OpKey), {
      value: instance.text(op, abi.OpBody),
      ttlSeconds: instance.word(op, abi.OpTime),
      condition,
      generation: instance.text(op, abi.OpExtra),
    })
    return new Result(writeOutcomes[status])
  }
}

const kvDelete: Performer = async ({ instance, exchange }, op) => {
  await exchange.kv.delete(instance.text(op, abi.OpName), instance.text(op, abi.OpKey))
  return new Result(abi.Done)
}

const kvList: Performer = async ({ instance, exchange }, op) => {
  const page = await exchange.kv.list(instance.text(op, abi.OpName), {
    prefix: instance.text(op, abi.OpKey),
    cursor: instance.text(op, abi.OpExtra),
    limit: instance.word(op, abi.OpLimit),
  })
  return new Result(abi.Done, JSON.stringify(page.keys), page.cursor)
}

const asset: Performer = async ({ instance, exchange }, op) => {
  const [from, to] = [instance.number(op, abi.OpFrom), instance.number(op, abi.OpTo)]
  const found = await exchange.asset(instance.text(op, abi.OpName), instance.text(op, abi.OpKey), from, to)
  if (!found) return new Result(abi.Missing)
  return Object.assign(new Result(abi.Done, '', found.etag), { number: found.size, handle: found.body })
}

const performers: Record<number, Performer | undefined> = {
  [abi.FetchHead]: fetchHead,
  [abi.FetchBody]: fetchBody,
  [abi.FetchPass]: fetchHead,
  [abi.ReadBody]: readBody,
  [abi.Config]: binding('config'),
  [abi.Secret]: binding('secret'),
  [abi.KVGet]: kvGet,
  [abi.KVGetVersioned]: kvGet,
  [abi.KVPut]: kvWrite('always'),
  [abi.KVInsert]: kvWrite('absent'),
  [abi.KVSwap]: kvWrite('generation'),
  [abi.KVDelete]: kvDelete,
  [abi.KVList]: kvList,
  [abi.Asset]: asset,
  [abi.Time]: async ({ exchange }) => Object.assign(new Result(abi.Done), { number: await exchange.now() }),
  [abi.Random]: async ({ exchange }) => new Result(abi.Done, await exchange.random()),
}

/** Starts the operation at `op`, and calls `settle` later with its result, which may be a failure. */
export function perform(owner: Owner, op: number, settle: (result: Result) => void): void {
  const kind = owner.instance.word(op, abi.OpKind)
  const performed =
    performers[kind]?.(owner, op) ?? Promise.reject(new Fault(Cause.unavailable, `the host has no operation ${kind}`))
  performed.then(settle, (error) => {
    const fault = asFault(error, kind <= abi.ReadBody ? Cause.network : Cause.unavailable)
    settle(new Result(fault.cause, '', fault.detail))
  })
}
