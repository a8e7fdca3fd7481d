import type { Crypto } from '@pulse-compute/runtime'
import type { Primitives } from './host.ts'
import type { Implements } from './message.ts'

export function hex(bytes: Uint8Array): string {
  return bytes.reduce((digits, byte) => digits + (256 + byte).toString(16).slice(1), '')
}

function encodeDigest(digest: Uint8Array, encoding: unknown = 'hex'): string {
  if (encoding === 'hex') return hex(digest)
  const base64 = btoa(String.fromCharCode(...digest))
  if (encoding === 'base64') return base64
  if (encoding === 'base64url') return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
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
    sha256: (text: unknown, encoding: unknown) => encodeDigest(primitives.sha256(`${text}`), encoding),
    hmacSha256: (key: unknown, text: unknown, encoding: unknown) =>
      encodeDigest(primitives.hmacSha256(`${key}`, `${text}`), encoding),
    equal,
    decodeBase64Url(text: unknown): string {
      const bytes = base64UrlBytes(`${text}`)
      const decoded = bytes && primitives.decodeUtf8(bytes)
      if (decoded === undefined) throw new TypeError('the text is not base64url of UTF-8')
      return decoded
    },
  }
}
