import type { PulseContext } from '@pulse-compute/runtime'
import { cryptoOver, hex } from './crypto.ts'
import { effect, parallel } from './effects.ts'
import { pulseError } from './errors.ts'
import { startFetch } from './fetch.ts'
import { StagedHeaders } from './headers.ts'
import type { Invocation } from './invocation.ts'
import { openStore, storeError } from './kv.ts'
import { type Implements, Request } from './message.ts'
import { jsonResponse, plainResponse, redirectResponse, textResponse } from './response.ts'
import { codecOf, decodeBounded, encode } from './schemas.ts'

class State {
  readonly #values = new Map<string, string>()

  get(name: unknown): string | undefined {
    return this.#values.get(`${name}`)
  }

  set(name: unknown, value: unknown): void {
    this.#values.set(`${name}`, `${value}`)
  }
}

/** `ctx`. Its parts are made on first use, so that a request pays only for those it touches. */
export class Context implements Implements<PulseContext> {
  readonly #invocation: Invocation
  #req: Request | undefined
  #state: State | undefined

  constructor(invocation: Invocation) {
    this.#invocation = invocation
  }

  /** How a first-party package reaches the effect adapter and the host. */
  static invocationOf(ctx: Context): Invocation {
    return ctx.#invocation
  }

  get req(): Request {
    this.#req ??= new Request(this.#invocation)
    return this.#req
  }

  get state(): State {
    this.#state ??= new State()
    return this.#state
  }

  param(name: unknown): string | undefined {
    return this.#invocation.param(`${name}`)
  }

  json(value: unknown, options?: unknown) {
    return jsonResponse(this.#invocation.setup, value, options)
  }

  text(text: unknown, options?: unknown) {
    return textResponse(this.#invocation.setup, text, options)
  }

  response(init?: unknown) {
    return plainResponse(init)
  }

  redirect(url: unknown, status?: unknown) {
    return redirectResponse(url, status)
  }

  header(name: unknown, value: unknown, options?: { append?: unknown }): void {
    this.#invocation.staged ??= new StagedHeaders()
    this.#invocation.staged.add(name, value, Boolean(options?.append))
  }

  fetch(url: unknown, options?: unknown) {
    return startFetch(this.#invocation, url, options)
  }

  parallel(members: Record<string, unknown>) {
    return effect(parallel(members))
  }

  get config() {
    return { get: (name: string) => effect(readBinding(this.#invocation, 'config', name)) }
  }

  get secret() {
    return {
      get: (name: string, options?: { optional?: unknown }) => effect(readSecret(this.#invocation, name, options)),
    }
  }

  get kv() {
    const open = (name: string) => openStore(this.#invocation, name)
    return Object.assign(open, open('default'))
  }

  get time() {
    return { now: () => effect(readClock(this.#invocation)) }
  }

  get random() {
    return { uuid: () => effect(drawUuid(this.#invocation)) }
  }

  get crypto() {
    return cryptoOver(this.#invocation.setup.primitives)
  }

  get log() {
    const at = (level: number) => (text: unknown) => this.#invocation.log(level, text)
    return { error: at(1), warn: at(2), info: at(3), debug: at(4) }
  }

  encodeJson(value: unknown, schema: unknown): string {
    const { setup } = this.#invocation
    return encode(setup, codecOf(setup, schema), value)
  }

  decodeJson(text: unknown, schema: unknown): unknown {
    const { setup } = this.#invocation
    return decodeBounded(setup, codecOf(setup, schema), `${text}`)
  }
}

function readBinding({ effects, exchange }: Invocation, source: 'config' | 'secret', name: string) {
  return effects.perform(
    () => exchange[source](name),
    (fault) => storeError(name, fault),
  )
}

export async function readSecret(invocation: Invocation, name: string, options?: { optional?: unknown }) {
  const value = await readBinding(invocation, 'secret', name)
  if (value) {
    invocation.secrets ??= new Set()
    invocation.secrets.add(value)
    return value
  }
  if (!options?.optional) throw pulseError('SECRET_MISSING', `the secret ${name} is not set`)
  return undefined
}

async function readClock({ effects, exchange }: Invocation) {
  const unixEpochMs = await effects.perform(
    () => exchange.now(),
    (fault) => storeError('time', fault),
  )
  return { status: 'ok', unixEpochMs, iso8601: new Date(unixEpochMs).toISOString() }
}

async function drawUuid({ effects, exchange }: Invocation): Promise<string> {
  const bytes = await effects.perform(
    () => exchange.random(),
    (fault) => storeError('random', fault),
  )
  bytes[6] = 0x40 | (bytes[6] & 0x0f)
  bytes[8] = 0x80 | (bytes[8] & 0x3f)
  return hex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}
