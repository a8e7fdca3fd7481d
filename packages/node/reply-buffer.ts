// A new buffer for each large reply costs page faults, so the last one that went out at once is used again.

const smallest = 8192
const largest = 1 << 20

let reusing = false
let lent: Buffer | undefined
let spare: Buffer | undefined

/** Only for Pulse's own server: one that mounts the app may keep what it is sent, as a cache does. */
export function reuseReplyBuffers(): void {
  reusing = true
}

export function replyBuffer(length: number): Buffer {
  if (!reusing || length < smallest || length > largest) return Buffer.allocUnsafe(length)
  lent = spare && spare.length >= length ? spare : Buffer.allocUnsafeSlow(length)
  spare = undefined
  return lent.subarray(0, length)
}

/** Takes note of content that the kernel has all of. */
export function noteSent(content: Uint8Array): void {
  if (content.buffer === lent?.buffer) spare = lent
}
