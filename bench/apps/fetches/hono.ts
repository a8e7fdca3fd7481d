import { Hono } from 'hono'
import { ORIGIN } from '../origin.js'
import { type Flags, type Stats, summarize, type User } from './summary.js'

const read = async <T>(path: string) => (await (await fetch(ORIGIN + path)).json()) as T

// These are the three routes of examples/03-fetch-composition, whose build is compared with this app's.
const app = new Hono()

app.get('/user', async (c) => c.json({ found: true, user: await read<User>('/users/123') }))

app.get('/user-summary', async (c) => {
  const user = await read<User>('/users/123')
  const stats = await read<Stats>('/stats/123')
  const flags = await read<Flags>('/flags/123')
  return c.json(summarize(user, stats, flags))
})

app.get('/user-summary-parallel', async (c) => {
  const parts = await Promise.all([read<User>('/users/123'), read<Stats>('/stats/123'), read<Flags>('/flags/123')])
  return c.json(summarize(...parts))
})

export default app
