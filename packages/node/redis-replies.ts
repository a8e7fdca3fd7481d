// Reads the replies of Redis's protocol, RESP2.

export type Answer = string | number | null | Answer[]

/** Redis answered with an error, so the command did not take place. */
export class Refusal extends Error {}

/** Cuts the bytes of a connection, in whatever pieces they come, into replies. */
export class ReplyReader {
  private chunks: Buffer[] = []
  private buffered = 0
  /** How many bytes must be there before parsing is worth another try. */
  private needed = 0

  /** Calls `deliver` for each reply that the chunk completes. It throws on bytes that are no reply. */
  read(chunk: Buffer, deliver: (reply: Answer | Refusal) => void): void {
    this.chunks.push(chunk)
    this.buffered += chunk.length
    if (this.buffered < this.needed) return
    const parser = new Parser(this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks))
    let taken = 0
    for (let reply = parser.next(); reply !== undefined; reply = parser.next()) {
      taken = parser.at
      deliver(reply)
    }
    this.buffered -= taken
    this.chunks = this.buffered === 0 ? [] : [parser.data.subarray(taken)]
    this.needed = parser.at - taken
  }
}

class Parser {
  at = 0

  constructor(readonly data: Buffer) {}

  /** Gives `undefined` when the data ends too soon, with `at` as far as it is known to reach. */
  next(): Answer | Refusal | undefined {
    const { data } = this
    const end = data.indexOf('\r\n', this.at)
    if (end < 0) return undefined
    const type = String.fromCharCode(data[this.at])
    const line = data.toString('utf8', this.at + 1, end)
    const size = Number(line)
    this.at = end + 2
    if (type === '+') return line
    if (type === '-') return new Refusal(line)
    if (!':$*'.includes(type) || !Number.isInteger(size)) throw new Error('the reply is not one of Redis')
    if (type === ':') return size
    if (size < 0) return null
    if (type === '$') {
      this.at += size + 2
      return this.at > data.length ? undefined : data.toString('utf8', end + 2, this.at - 2)
    }
    const items: Answer[] = []
    while (items.length < size) {
      const item = this.next()
      if (item === undefined) return undefined
      items.push(item as Answer)
    }
    return items
  }
}
