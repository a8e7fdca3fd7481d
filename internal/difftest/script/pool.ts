// A handler that puts every capability, and an async function, where the compiler loses sight of them.
import type { Handler } from '@pulse-compute/runtime'

export const pool: Handler = async (ctx, next) => {
  const { req, state, log, crypto, config, secret, time, random, kv } = ctx
  const fetched = await ctx.fetch('https://origin.test/')
  const hidden = [{ ctx, next, req, state, log, crypto, config, secret, time, random, kv, store: kv('s'), fetched, pool }]
  return ctx.json(hidden.length)
}
