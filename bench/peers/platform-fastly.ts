import { KVStore } from 'fastly:kv-store'
import { SecretStore } from 'fastly:secret-store'

export const kv = {
  async get(key: string) {
    return (await new KVStore('data').get(key))?.json()
  },
  async put(key: string, value: unknown) {
    await new KVStore('data').put(key, JSON.stringify(value))
  },
}

export async function secret(name: string) {
  return (await new SecretStore('pulse_secrets').get(name))?.plaintext() as string
}

export async function isSigned(key: string, text: string, hex: string) {
  const utf8 = new TextEncoder()
  const hmac = await crypto.subtle.importKey('raw', utf8.encode(key), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'verify',
  ])
  const given = Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))
  return crypto.subtle.verify('HMAC', hmac, given, utf8.encode(text))
}
