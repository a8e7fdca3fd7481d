import { Context } from './context.ts'
import { EffectAdapter } from './effects.ts'
import { expiredError, verdictOf } from './errors.ts'
import { Fetched } from './fetch.ts'
import type { StagedHeaders } from './headers.ts'
import type { Engine, Exchange, Failure, Reply } from './host.ts'
import { Message, type Source } from './message.ts'
import { failureOf, oneLine, redact } from './report.ts'
import { Built, Deferred } from './response.ts'
import { type Entry, type Match, RouteTable } from './routes.ts'
import type { Setup } from './settings.ts'
import { type Location, locate } from './target.ts'
import { errorReply, textType } from './wire.ts'

/** Gives the engine for what an entry module exports. */
export function javascriptEngine(app: unknown, setup: Setup): Engine {
  const routes = new RouteTable(app)
  return (exchange) => {
    const location = locate(exchange.scheme, exchange.host, exchange.target)
    if (location) new Invocation(setup, exchange, location, routes.match(location.path)).advance()
    else exchange.respond(textReply(400, 'Bad Request'))
  }
}

function textReply(status: number, body: string, failure?: Failure): Reply {
  return { status, headers: ['content-type', textType], body, stream: undefined, failure }
}

/** An error on its way through the error lane. */
class Raised {
  constructor(readonly error: unknown) {}
}

const onward = Object.freeze({})

function next(error?: unknown): object {
  return error === undefined ? onward : new Raised(error)
}

/** One request on its way through the entries. */
export class Invocation {
  readonly effects = new EffectAdapter()
  staged: StagedHeaders | undefined
  /** The secrets read so far. */
  secrets: Set<string> | undefined

  private readonly context = new Context(this)
  /** The method whose routes run: GET for a HEAD that has no route of its own. */
  private readonly routeMethod: string
  private cursor = -1
  private raised: Raised | undefined
  private raisedAt: Entry | undefined
  private ended = false

  constructor(
    readonly setup: Setup,
    readonly exchange: Exchange,
    readonly location: Location,
    private readonly match: Match,
  ) {
    const { method } = exchange
    this.routeMethod =
      method === 'HEAD' && !this.match.entries.some((entry) => entry.method === 'HEAD') ? 'GET' : method
    // V8 puts a function literal that is assigned to a property in its old space, where it would keep the request alive.
    exchange.onExpiry = this.expire.bind(this)
  }

  param(name: string): string | undefined {
    const { entries, segments } = this.match
    return name === '' ? undefined : segments[entries[this.cursor]?.names.indexOf(name)]
  }

  log(level: number, text: unknown): void {
    if (level <= this.setup.settings.reporting) this.exchange.log(level, oneLine(redact(`${text}`, this.secrets)))
  }

  /** Runs the next entry of the current lane, or answers if there is none. */
  advance(): void {
    const { entries } = this.match
    const { raised } = this
    while (!this.ended && ++this.cursor < entries.length) {
      const { kind, method, handler } = entries[this.cursor]
      if ((kind === 'error') !== (raised !== undefined) || (method !== '' && method !== this.routeMethod)) continue
      let result: unknown
      try {
        result = raised ? handler(raised.error, this.context, next) : handler(this.context, next)
      } catch (error) {
        result = new Raised(error)
      }
      // Even a result that is at hand goes through a promise, so that a long chain cannot overflow the stack.
      Promise.resolve(result).then(this.accept, this.raise)
      return
    }
    if (raised) this.fail(raised.error)
    else this.respond(textReply(404, 'Not Found'))
  }

  private readonly raise = (error: unknown): void => {
    if (!this.raised || this.raised.error !== error) this.raisedAt = this.match.entries[this.cursor]
    this.raised = new Raised(error)
    this.advance()
  }

  private readonly accept = (result: unknown): void => {
    if (result instanceof Built) this.respond(Built.replyOf(result))
    else if (result === onward) {
      this.raised = undefined
      this.advance()
    } else if (result instanceof Fetched) this.passOn(result)
    else if (result instanceof Deferred) Promise.resolve(this.context).then(result.make).then(this.accept, this.raise)
    else if (result instanceof Raised) this.raise(result.error)
    else this.raise(new TypeError('A handler must return a response or next()'))
  }

  private passOn(response: Fetched): void {
    let source: Source
    try {
      source = Message.take(response)
    } catch (error) {
      this.raise(error)
      return
    }
    this.respond({
      status: response.status,
      headers: source.headers,
      body: '',
      stream: source.body,
      failure: undefined,
    })
  }

  private fail(error: unknown): void {
    const failure = failureOf(error, this.raisedAt?.site, this.secrets)
    const verdict = verdictOf(error)
    if (!verdict) this.respond(textReply(500, 'Internal Server Error', failure))
    else this.respond(errorReply(verdict.status, verdict.code, redact(verdict.message, this.secrets), failure))
  }

  private respond(reply: Reply): void {
    if (this.ended) return
    this.ended = true
    this.exchange.respond(this.staged ? { ...reply, headers: this.staged.mergedWith(reply.headers) } : reply)
  }

  private expire(): void {
    this.effects.expire()
    // The app may handle the expiry, but one that goes on waiting would never answer.
    setTimeout(() => {
      this.raisedAt = this.match.entries[this.cursor]
      this.fail(expiredError())
    })
  }
}
