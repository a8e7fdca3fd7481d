// As much of Redis's protocol as the KV script needs: pipelined commands over one connection.

import net from 'node:net'
import type { TLSSocket } from 'node:tls'
import { type Answer, Refusal, ReplyReader } from './redis-replies.ts'

/** The connection failed after the command was sent, so it may have taken place. */
export class Interruption extends Error {}

/** The server's certificate is not trusted, so nothing was sent. */
export class Distrust extends Error {}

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

/** One connection. A failure ends it for good, and no command is sent again. */
export class Connection {
  usable = true

  private readonly socket: net.Socket
  private readonly waiters: Waiter[] = []
  private readonly replies = new ReplyReader()
  private connected = false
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
    if (!this.usable) return Promise.reject(new Error('the connection to Redis has ended'))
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

  /** Takes no more commands, and closes once those that were sent are answered. */
  retire(): void {
    this.usable = false
    if (this.waiters.length === 0) this.socket.destroy()
  }

  private fail(reason: string): void {
    this.usable = false
    this.socket.destroy()
    clearTimeout(this.watchdog)
    const Kind = this.connected ? Interruption : (this.socket as TLSSocket).authorizationError ? Distrust : Error
    for (const waiter of this.waiters.splice(0)) waiter.reject(new Kind(reason))
  }

  private receive(chunk: Buffer): void {
    this.watchdog?.refresh()
    try {
      this.replies.read(chunk, (reply) => this.deliver(reply))
    } catch (error) {
      // Any later reply could go to the wrong command.
      this.fail((error as Error).message)
    }
    if (this.waiters.length > 0) return
    clearTimeout(this.watchdog)
    this.watchdog = undefined
    if (!this.usable) this.socket.destroy()
  }

  private deliver(reply: Answer | Refusal): void {
    const waiter = this.waiters.shift()
    if (!waiter) throw new Error('Redis sent a reply to no command')
    if (reply instanceof Refusal) waiter.reject(reply)
    else waiter.resolve(reply)
  }
}
