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
