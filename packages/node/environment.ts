// The services of a deployed app, from the process environment.

import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import type { KvStorage } from '../runtime/host.ts'
import type { Settings } from '../runtime/settings.ts'
import { failureMessage } from '../runtime/wire.ts'
import { RandomBytes } from './abi.ts'
import { Client } from './client.ts'
import type { Services } from './exchange.ts'
import { MemoryStorage } from './kv-memory.ts'
import { RedisStorage } from './kv-redis.ts'
import { writeLog } from './log.ts'

/** The variable `name`, or the file that `name_FILE` names, without a byte order mark or its last line break. */
function readVariable(name: string): string | undefined {
  const variable = (key: string) => (Object.hasOwn(process.env, key) ? process.env[key] : undefined)
  const value = variable(name)
  const file = variable(`${name}_FILE`)
  if (value || !file) return value
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)).replace(/\r?\n$/, '')
  } catch (error) {
    throw new Error(`${name}_FILE names a file that cannot be read: ${(error as Error).message}`)
  }
}

function openStorage(usesKv: boolean): KvStorage {
  const url = usesKv ? readVariable('PULSE_KV_URL') : 'memory:'
  if (url === 'memory:') return new MemoryStorage()
  if (url && /^rediss?:\/\//.test(url)) return new RedisStorage(url)
  throw new Error('the app uses KV, so PULSE_KV_URL must be redis://HOST, rediss://HOST or memory:')
}

/** Reads the names that the app uses, and no others. It throws if the app could not work. */
export function deployedServices(settings: Settings): Services {
  const config = new Map(settings.config.map((name) => [name, readVariable(name)]))
  const secrets = new Map([...settings.secrets, ...settings.optionalSecrets].map((name) => [name, readVariable(name)]))
  const missing = settings.secrets.filter((name) => !secrets.get(name))
  if (missing.length > 0) {
    const names = missing.map((name) => `${name} (or ${name}_FILE)`).join(', ')
    throw new Error(`PULSE_SECRET_MISSING: set ${names} in the environment`)
  }
  const client = new Client()
  return {
    bodyBytes: settings.bodyBytes,
    durationMs: settings.durationMs,
    kv: openStorage(settings.kv.length > 0),
    send: (request) => client.send(request),
    config: (name) => config.get(name),
    secret: (name) => secrets.get(name),
    now: async () => Date.now(),
    random: () => randomBytes(RandomBytes),
    log: writeLog,
    report({ status, failure }, exchange) {
      if (failure && status >= 500) writeLog(1, failureMessage(exchange, status, failure))
      return undefined
    },
  }
}
