import type { Crypto, Encoding } from '@pulse-compute/runtime'
import type { Primitives } from './host.ts'
import type { Implements } from './message.ts'

export function hex(bytes: Uint8Array): string {
  return bytes.reduce((digits, byte) => digits + (256 + byte).toString(16).slice(1), '')
}

function checkedEncoding(encoding: unknown = 'hex'): Encoding {
  if (encoding === 'hex' || encoding === 'base64' || encoding === 'base64url') return encoding
  throw new TypeError('the encoding is unknown')
}

function equal(a: unknown, b: unknown): boolean {
  if (typeof a !== 'string' || typeof b !== 'string') return false
  let difference = a.length ^ b.length
  for (let at = 0; at < a.length; at++) difference |= a.charCodeAt(at) ^ b.charCodeAt(at)
  return difference === 0
}

function base64UrlBytes(text: string): Uint8Array | undefined {
  if (/[^\w=-]/.test(text)) return undefined
  try {
    return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0))
  } catch {
    return undefined
  }
}

/** `ctx.crypto`. */
export function cryptoOver(primitives: Primitives): Implements<Crypto> {
  return {
    sha256: (text: unknown, encoding: unknown) => primitives.sha256(`${text}`, checkedEncoding(encoding)),
    hmacSha256: (key: unknown, text: unknown, encoding: unknown) =>
      primitives.hmacSha256(`${key}`, `${text}`, checkedEncoding(encoding)),
    equal,
    decodeBase64Url(text: unknown): string {
      const bytes = base64UrlBytes(`${text}`)
      const decoded = bytes && primitives.decodeUtf8(bytes)
      if (decoded === undefined) throw new TypeError('the text is not base64url of UTF-8')
      return decoded
    },
  }
}
