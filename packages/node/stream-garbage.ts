// Node allocates each piece of a stream outside the JavaScript heap, where V8 lets 32 MB of dead ones pile up.
// Collecting the young generation frees them, and takes a fraction of a millisecond.

const bytesPerCollection = 2 << 20

type Collector = (options: { type: 'minor' }) => void

let collect: Collector | undefined
let streamed = 0

/** Sees each piece of a streamed body, and frees the earlier ones from time to time. */
export function countStreamed(piece: Buffer): void {
  streamed += piece.length
  if (streamed < bytesPerCollection) return
  streamed = 0
  collect ??= exposeCollector()
  collect({ type: 'minor' })
}

/** The flag shows only in contexts made while it is set, so the app's own globals stay as they are. */
function exposeCollector(): Collector {
  const v8: typeof import('node:v8') = require('node:v8')
  const vm: typeof import('node:vm') = require('node:vm')
  v8.setFlagsFromString('--expose-gc')
  const collector = vm.runInNewContext('gc')
  v8.setFlagsFromString('--no-expose-gc')
  return collector
}
