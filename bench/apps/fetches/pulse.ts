import { Pulse } from '@pulse-compute/pulse'
import { ORIGIN } from '../origin.js'
import { type Flags, type Stats, summarize, type User } from './summary.js'

const app = new Pulse({ auto: true })

app.get('/user-summary-parallel', async (ctx) => {
  const { user, stats, flags } = await ctx.parallel({
    user: ctx.fetch(`${ORIGIN}/users/123`).json<User>(),
    stats: ctx.fetch(`${ORIGIN}/stats/123`).json<Stats>(),
    flags: ctx.fetch(`${ORIGIN}/flags/123`).json<Flags>(),
  })
  return ctx.json(summarize(user, stats, flags))
})

export default app
