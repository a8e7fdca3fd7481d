import { createHmac, timingSafeEqual } from 'node:crypto'

const texts = new Map<string, string>()

/** Holds JSON text in the process, as Pulse's `memory:` store does. */
export const kv = {
  async get(key: string) {
    const text = texts.get(key)
    return text === undefined ? undefined : JSON.parse(text)
  },
  async put(key: string, value: unknown) {
    texts.set(key, JSON.stringify(value))
  },
}

export async function secret(name: string) {
  return process.env[name] as string
}

export async function isSigned(key: string, text: string, hex: string) {
  const [expected, given] = [createHmac('sha256', key).update(text).digest(), Buffer.from(hex, 'hex')]
  return given.length === expected.length && timingSafeEqual(given, expected)
}
