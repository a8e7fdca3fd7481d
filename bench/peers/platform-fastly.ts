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
