// SHA-256 (FIPS 180-4) and HMAC (RFC 2104) are written out, because `crypto.subtle` is asynchronous and
// `ctx.crypto` is not.

import type { Encoding } from '@pulse-compute/runtime'
import { hex } from '../runtime/crypto.ts'
import type { Primitives } from '../runtime/host.ts'
import { encodeUtf8 } from '../runtime/utf8.ts'

const blockBytes = 64

const primes: number[] = []
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime !== 0)) primes.push(n)

const fractionBits = (root: number) => ((root % 1) * 2 ** 32) | 0
const initialState = Int32Array.from(primes.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)))
const roundConstants = Int32Array.from(primes, (prime) => fractionBits(Math.cbrt(prime)))

const rotate = (word: number, bits: number) => (word >>> bits) | (word << (32 - bits))

function compress(state: Int32Array, schedule: Int32Array): void {
  for (let t = 16; t < 64; t++) {
    const early = schedule[t - 15]
    const late = schedule[t - 2]
    const mixedEarly = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3)
    const mixedLate = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10)
    schedule[t] = schedule[t - 16] + mixedEarly + schedule[t - 7] + mixedLate
  }
  let [a, b, c, d, e, f, g, h] = state
  for (let t = 0; t < 64; t++) {
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + roundConstants[t] + schedule[t]
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))
    h = g
    g = f
    f = e
    e = (d + first) | 0
    d = c
    c = b
    b = a
    a = (first + second) | 0
  }
  for (const [at, word] of [a, b, c, d, e, f, g, h].entries()) state[at] += word
}

function digest(head: Uint8Array, tail: Uint8Array = new Uint8Array(0)): Uint8Array {
  const length = head.length + tail.length
  const padded = new Uint8Array(Math.ceil((length + 9) / blockBytes) * blockBytes)
  padded.set(head)
  padded.set(tail, head.length)
  padded[length] = 0x80
  const view = new DataView(padded.buffer)
  view.setBigUint64(padded.length - 8, BigInt(length * 8))
  const state = initialState.slice()
  const schedule = new Int32Array(64)
  for (let block = 0; block < padded.length; block += blockBytes) {
    for (let t = 0; t < 16; t++) schedule[t] = view.getInt32(block + 4 * t)
    compress(state, schedule)
  }
  for (const [at, word] of state.entries()) view.setInt32(4 * at, word)
  return padded.slice(0, 32)
}

function hmac(key: Uint8Array, message: Uint8Array): Uint8Array {
  const block = new Uint8Array(blockBytes)
  block.set(key.length > blockBytes ? digest(key) : key)
  const masked = (pad: number) => block.map((byte) => byte ^ pad)
  return digest(masked(0x5c), digest(masked(0x36), message))
}

function encoded(bytes: Uint8Array, encoding: Encoding): string {
  if (encoding === 'hex') return hex(bytes)
  const base64 = btoa(String.fromCharCode(...bytes))
  return encoding === 'base64' ? base64 : base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
}

export const primitives: Primitives = {
  decodeUtf8(bytes) {
    try {
      return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
    } catch {
      return undefined
    }
  },
  sha256: (text, encoding) => encoded(digest(encodeUtf8(text)), encoding),
  hmacSha256: (key, text, encoding) => encoded(hmac(encodeUtf8(key), encodeUtf8(text)), encoding),
}
