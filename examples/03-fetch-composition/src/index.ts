import { Pulse } from '@pulse-compute/pulse'

type User = { id: number; name: string }
type Stats = { score: number }
type Flags = { enabled: boolean }

const USER_URL = 'https://users.example.test/users/123'
const STATS_URL = 'https://stats.example.test/users/123'
const FLAGS_URL = 'https://flags.example.test/users/123'

function summarize({ id, name }: User, { score }: Stats, { enabled }: Flags) {
  return { id, name, score, enabled }
}

const app = new Pulse({ auto: true })

app.get('/user', async (ctx) => ctx.json({ found: true, user: await ctx.fetch(USER_URL).json<User>() }))

// The native target sees that these three are independent, and sends them together.
app.get('/user-summary', async (ctx) => {
  const user = await ctx.fetch(USER_URL).json<User>()
  const stats = await ctx.fetch(STATS_URL).json<Stats>()
  const flags = await ctx.fetch(FLAGS_URL).json<Flags>()
  return ctx.json(summarize(user, stats, flags))
})

// ctx.parallel sends them together on every target.
app.get('/user-summary-parallel', async (ctx) => {
  const parts = await ctx.parallel({
    user: ctx.fetch(USER_URL).json<User>(),
    stats: ctx.fetch(STATS_URL).json<Stats>(),
    flags: ctx.fetch(FLAGS_URL).json<Flags>(),
  })
  return ctx.json(summarize(parts.user, parts.stats, parts.flags))
})

export default app
