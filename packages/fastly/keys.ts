// Fastly's KV Store forbids some keys, so they are stored percent-escaped. Whether a character is escaped
// depends only on those before it, which keeps prefixes working.

const escaped = /[^!-\uffff]|[%#;?^|\ufffe\uffff]|(?<=^|\/)\.|(?<=\.)\//g

export function escapeKey(key: string): string {
  return key.replace(escaped, (character) => (character === '.' ? '%2E' : encodeURIComponent(character)))
}

/** A key that something else wrote may not be escaped. It stays as it is. */
export function unescapeKey(stored: string): string {
  try {
    return decodeURIComponent(stored)
  } catch {
    return stored
  }
}
