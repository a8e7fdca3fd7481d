const encoder = new TextEncoder()

/** Whether text takes more than `limit` bytes as UTF-8. Most texts need no counting. */
export function exceedsBytes(text: string, limit: number): boolean {
  if (text.length * 3 <= limit) return false
  return text.length > limit || encodeUtf8(text).length > limit
}

export function encodeUtf8(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text) as Uint8Array<ArrayBuffer>
}
