/** A request with its place in the list of deadlines. */
export interface Tracked {
  deadline: number
  earlier: Tracked | undefined
  later: Tracked | undefined
  expire(): void
}

/**
 * Counts the requests in flight and keeps their deadlines. They are linked in the order in which they
 * expire and share one timer, because a timer for each would cost as much as a simple handler does.
 */
export class InFlight {
  count = 0
  /** Whether the server is closing, so that no connection is kept. */
  draining = false

  private first: Tracked | undefined
  private last: Tracked | undefined
  private timer: NodeJS.Timeout | undefined
  private timerAt = Number.POSITIVE_INFINITY

  add(request: Tracked, durationMs: number): void {
    this.count++
    request.deadline = Math.ceil(performance.now()) + durationMs
    let earlier = this.last
    while (earlier && earlier.deadline > request.deadline) earlier = earlier.earlier
    const later = earlier ? earlier.later : this.first
    this.link(earlier, request)
    this.link(request, later)
    if (request.deadline < this.timerAt) this.wakeAt(request.deadline)
  }

  remove(request: Tracked): void {
    this.count--
    if (request.deadline > 0) this.unlink(request)
  }

  private link(earlier: Tracked | undefined, later: Tracked | undefined): void {
    if (earlier) earlier.later = later
    else this.first = later
    if (later) later.earlier = earlier
    else this.last = earlier
  }

  private unlink(request: Tracked): void {
    this.link(request.earlier, request.later)
    request.earlier = request.later = undefined
    request.deadline = 0
  }

  private wakeAt(deadline: number): void {
    clearTimeout(this.timer)
    this.timerAt = deadline
    this.timer = setTimeout(() => this.expireDue(), timerDelay(deadline - performance.now())).unref()
  }

  private expireDue(): void {
    this.timerAt = Number.POSITIVE_INFINITY
    const now = performance.now()
    while (this.first && this.first.deadline <= now) {
      const due = this.first
      this.unlink(due)
      due.expire()
    }
    if (this.first) this.wakeAt(this.first.deadline)
  }
}

/** Node fires a timer at once if its delay does not fit in 31 bits. */
export function timerDelay(ms: number): number {
  return Math.min(Math.max(ms, 1), 2 ** 31 - 1)
}
