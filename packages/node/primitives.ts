import { isUtf8 } from 'node:buffer'
import { createHash, createHmac } from 'node:crypto'
import type { Primitives } from '../runtime/host.ts'

export const primitives: Primitives = {
  decodeUtf8: (bytes) =>
    isUtf8(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString() : undefined,
  sha256: (text, encoding) => createHash('sha256').update(text).digest(encoding),
  hmacSha256: (key, text, encoding) => createHmac('sha256', key).update(text).digest(encoding),
}
