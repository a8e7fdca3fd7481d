import { logLine } from '../runtime/wire.ts'

/** Lines that a stalled reader has not taken by here are dropped, so that they cannot fill the memory. */
const maxUnwrittenLog = 16 << 20

let watchingStdout = false

export function writeLog(level: number, message: string): void {
  // A closed stdout must not fail requests.
  if (!watchingStdout) process.stdout.on('error', () => {})
  watchingStdout = true
  if (process.stdout.writableLength < maxUnwrittenLog) process.stdout.write(`${logLine(level, message)}\n`)
}
