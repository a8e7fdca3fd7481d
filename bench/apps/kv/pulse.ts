import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/notes/:id', async (ctx) => {
  const note = await ctx.kv('data').get(ctx.param('id'))
  return note === undefined ? ctx.text('No such note', { status: 404 }) : ctx.json(note)
})

app.put('/notes/:id', async (ctx) => {
  await ctx.kv('data').put(ctx.param('id'), await ctx.req.json())
  return ctx.json({ stored: true })
})

export default app
