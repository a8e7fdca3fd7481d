import { Hono } from 'hono'
import { kv } from '#platform'

const app = new Hono()

app.get('/notes/:id', async (c) => {
  const note = await kv.get(c.req.param('id'))
  return note === undefined ? c.text('No such note', 404) : c.json(note)
})

app.put('/notes/:id', async (c) => {
  await kv.put(c.req.param('id'), await c.req.json())
  return c.json({ stored: true })
})

export default app
