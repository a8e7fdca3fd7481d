import { expiredError } from './errors.ts'
import { asFault, Cause, type Fault } from './host.ts'

const ignore = () => {}
const expiry = Symbol('expiry')

/**
 * The one way from a request to its host's operations, for `ctx` and for packages alike.
 * It turns faults into the errors that an app sees, and ends all waiting when the time runs out.
 */
export class EffectAdapter {
  private waiting: Set<(reason: unknown) => void> | undefined
  private expired = false

  /** Starts an operation and waits for it. `explain` makes the error for a fault. */
  async perform<T>(start: () => Promise<T>, explain: (fault: Fault) => Error): Promise<T> {
    // Past its time a request gets no more operations, and no chance to catch that and try again.
    if (this.expired) return new Promise(ignore)
    let interrupt: (reason: unknown) => void = ignore
    try {
      return await new Promise<T>((resolve, reject) => {
        interrupt = reject
        this.waiting ??= new Set()
        this.waiting.add(reject)
        start().then(resolve, reject)
      })
    } catch (reason) {
      // Made here, after the await, the error's stack leads to the handler that is waiting.
      throw reason === expiry ? expiredError() : explain(asFault(reason, Cause.unavailable))
    } finally {
      this.waiting?.delete(interrupt)
    }
  }

  expire(): void {
    this.expired = true
    for (const interrupt of this.waiting ?? []) interrupt(expiry)
  }
}

/** Makes work an effect: its failure goes to whoever awaits it, and is never an unhandled rejection. */
export function effect<T>(work: Promise<T>): Promise<T> {
  const silence = () => guarded.catch(ignore)
  const guarded: Promise<T> = (async () => {
    try {
      return await work
    } catch (error) {
      // Attached any earlier, a second reaction would cut the engine's async stack trace.
      silence()
      throw error
    }
  })()
  return guarded
}

/** Waits for all members, which have started already, and then throws the first failure in key order. */
export async function parallel(members: Record<string, unknown>): Promise<Record<string, unknown>> {
  const results: Record<string, unknown> = {}
  let failures: unknown[] | undefined
  for (const key of Object.keys(members)) {
    try {
      results[key] = await members[key]
    } catch (error) {
      failures ??= [error]
    }
  }
  if (failures) throw failures[0]
  return results
}
