// As much of Redis's protocol as the KV script needs: pipelined commands over one connection.

import net from 'node:net'

export type Answer = string | number | null | Answer[]

/** Redis answered with an error, so the command did not take place. */
export class Refusal extends Error {}

/** The connection failed after the command was sent, so it may have taken place. */
export class Interruption extends Error {}

export interface Address {
  host: string
  port: number
  tls: boolean
}

interface Waiter {
  resolve(answer: Answer): void
  reject(error: Error): void
}

const silenceMs = 5000

/** One connection. After a failure it is `closed` for good, and no command is sent again. */
export class Connection {
  closed = false

  private readonly socket: net.Socket
  private readonly waiters: Waiter[] = []
  private connected = false
  private chunks: Buffer[] = []
  private buffered = 0
  /** How many bytes must be there before parsing is worth another try. */
  private needed = 0
  private watchdog: NodeJS.Timeout | undefined

  constructor({ host, port, tls }: Address) {
    const servername = net.isIP(host) ? undefined : host
    this.socket = tls
      ? (require('node:tls') as typeof import('node:tls')).connect({ host, port, servername })
      : net.connect({ host, port })
    this.socket.setNoDelay().setKeepAlive(true, 30_000).unref()
    this.socket.on(tls ? 'secureConnect' : 'connect', () => {
      this.connected = true
    })
    this.socket.on('data', (chunk: Buffer) => this.receive(chunk))
    this.socket.on('error', (error: NodeJS.ErrnoException) => this.fail(error.message || `${error.code}`))
    this.socket.on('close', () => this.fail('Redis closed the connection'))
  }

  send(command: (string | number)[]): Promise<Answer> {
    if (this.closed) return Promise.reject(new Error('Redis closed the connection'))
    let wire = `*${command.length}\r\n`
    for (const part of command) wire += `$${Buffer.byteLength(`${part}`)}\r\n${part}\r\n`
    // The commands of one turn of the event loop share a write.
    if (this.socket.writableCorked === 0) {
      this.socket.cork()
      setImmediate(() => this.socket.uncork())
    }
    this.socket.write(wire)
    this.watchdog ??= setTimeout(() => this.fail('Redis did not answer in time'), silenceMs)
    return new Promise((resolve, reject) => this.waiters.push({ resolve, reject }))
  }

  fail(reason: string): void {
    this.closed = true
    this.socket.destroy()
    clearTimeout(this.watchdog)
    for (const waiter of this.waiters.splice(0)) waiter.reject(new (this.connected ? Interruption : Error)(reason))
  }

  private receive(chunk: Buffer): void {
    this.watchdog?.refresh()
    this.chunks.push(chunk)
    this.buffered += chunk.length
    if (this.buffered < this.needed) return
    const parser = new Parser(this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks))
    let taken = 0
    for (let answer = parser.next(); answer !== undefined; answer = parser.next()) {
      taken = parser.at
      const waiter = this.waiters.shift()
      if (answer instanceof Refusal) waiter?.reject(answer)
      else waiter?.resolve(answer)
    }
    this.buffered -= taken
    this.chunks = this.buffered === 0 ? [] : [parser.data.subarray(taken)]
    this.needed = parser.at - taken
    if (this.waiters.length === 0) {
      clearTimeout(this.watchdog)
      this.watchdog = undefined
    }
  }
}

class Parser {
  at = 0

  constructor(readonly data: Buffer) {}

  /** Gives `undefined` when the data ends too soon, with `at` as far as it is known to reach. */
  next(): Answer | Refusal | undefined {
    const { data } = this
    const end = data.indexOf('\r\n', this.at)
    if (end < 0) return undefined
    const type = String.fromCharCode(data[this.at])
    const line = data.toString('utf8', this.at + 1, end)
    const size = Number(line)
    this.at = end + 2
    if (type === '+') return line
    if (type === ':') return size
    if ((type !== '$' && type !== '*') || !Number.isInteger(size)) return new Refusal(line)
    if (size < 0) return null
    if (type === '$') {
      this.at += size + 2
      return this.at > data.length ? undefined : data.toString('utf8', end + 2, this.at - 2)
    }
    const items: Answer[] = []
    while (items.length < size) {
      const item = this.next()
      if (item === undefined) return undefined
      items.push(item as Answer)
    }
    return items
  }
}
