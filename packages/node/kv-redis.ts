import { createHash } from 'node:crypto'
import script from 'pulse:redis-script'
import type { KvQuery, KvStorage, KvWrite } from '../runtime/host.ts'
import { pageOf, pageStart } from './kv-pages.ts'
import { type Address, Connection, Distrust, Interruption } from './redis-connection.ts'
import { type Answer, Refusal } from './redis-replies.ts'

/** The refusals that waiting will not mend. */
const misconfigured = /^(PULSEFORMAT|WRONGPASS|NOAUTH|ERR (AUTH|DB|invalid))/

/** KV in Redis, in the layout of docs/kv.md. A server that is down fails operations until it is back. */
export class RedisStorage implements KvStorage {
  private readonly digest = createHash('sha1').update(script).digest('hex')
  private readonly address: Address
  private readonly greeting: string[][] = []
  private current: { connection: Connection; ready: Promise<unknown> } | undefined

  constructor(url: string) {
    try {
      const { protocol, hostname, port, username, password, pathname } = new URL(url)
      if (url.includes('?')) throw new Error('the URL has a query')
      const host = hostname.replace(/^\[|\]$/g, '') || 'localhost'
      this.address = { host, port: Number(port || 6379), tls: protocol === 'rediss:' }
      if (password) this.greeting.push(['AUTH', ...[username, password].filter(Boolean).map(decodeURIComponent)])
      if (pathname.length > 1) this.greeting.push(['SELECT', `${BigInt(pathname.slice(1))}`])
    } catch {
      // The parser's message would repeat the password.
      throw new Error('the Redis URL is not of the form redis://[user:password@]host[:port][/database]')
    }
  }

  /** Fails if Redis is not trusted, refuses the password or holds a newer format, but not if it is down. */
  async check(): Promise<void> {
    const refused = await this.get('', '').catch((error) => error)
    if (refused instanceof Distrust || (refused instanceof Refusal && misconfigured.test(refused.message))) {
      throw new Error(`the Redis at ${this.address.host}:${this.address.port} cannot be used: ${refused.message}`)
    }
  }

  async get(store: string, key: string) {
    const record = (await this.run(store, key, ['get'])) as string | null
    if (record === null) return undefined
    const generation = /^\d+(?=:)/.exec(record)?.[0]
    if (!generation) throw new Error('an entry in Redis was not written by Pulse')
    return { value: record.slice(generation.length + 1), generation }
  }

  async put(store: string, key: string, { value, ttlSeconds, condition, generation }: KvWrite) {
    if (condition === 'generation' && !/^\d+$/.test(generation)) return 'conflict'
    try {
      const expected = condition === 'generation' ? generation : condition
      return (await this.run(store, key, ['put', key, value, ttlSeconds * 1000, expected])) ? 'stored' : 'conflict'
    } catch (error) {
      if (error instanceof Interruption && condition !== 'always') return 'unknown'
      throw error
    }
  }

  async delete(store: string, key: string): Promise<void> {
    await this.run(store, key, ['delete', key])
  }

  async list(store: string, query: KvQuery) {
    const keys = await this.run(store, '', ['list', pageStart(query), query.prefix, query.limit + 1])
    return pageOf(keys as string[], query.limit)
  }

  private async run(store: string, key: string, operation: (string | number)[]): Promise<Answer> {
    const entry = `pulse:entry:${Buffer.byteLength(store)}:${store}:${key}`
    const keys = ['pulse:format', 'pulse:generation', `pulse:keys:${store}`, `pulse:expiry:${store}`, entry]
    const connection = await this.connect()
    try {
      return await connection.send(['EVALSHA', this.digest, keys.length, ...keys, ...operation])
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      // After a failover this server is a replica, and the name leads to another.
      if (error.message.includes('READONLY')) connection.retire()
      if (!error.message.startsWith('NOSCRIPT')) throw error
      return connection.send(['EVAL', script, keys.length, ...keys, ...operation])
    }
  }

  /** No operation goes out before the greeting has passed, or it could land in the wrong database. */
  private async connect(): Promise<Connection> {
    if (!this.current?.connection.usable) {
      const connection = new Connection(this.address)
      const ready = Promise.all(this.greeting.map((command) => connection.send(command))).catch((error: Error) => {
        connection.retire()
        throw error instanceof Interruption ? new Error(error.message) : error
      })
      this.current = { connection, ready }
    }
    const { connection, ready } = this.current
    await ready
    return connection
  }
}
