// Runs one program for one request, on Pulse and on Node alike.
import { describe } from './describe.js'

interface Context {
  req: { text(): Promise<string> }
  text(body: string): unknown
}

type Program = (log: (...values: unknown[]) => void, input: unknown, ctx: Context) => unknown

export const handle = (program: Program) => async (ctx: Context) => {
  let lines = ''
  const log = (...values: unknown[]) => {
    for (const value of values) lines += `${describe(value, 0)} `
    lines += '\n'
  }
  try {
    log('returns', await program(log, JSON.parse(await ctx.req.text()), ctx))
  } catch (error) {
    log('throws', error)
  }
  return ctx.text(lines)
}
