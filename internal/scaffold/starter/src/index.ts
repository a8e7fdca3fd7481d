import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/', async (ctx) => ctx.json({ ok: true }))

app.get('/hello/:name', async (ctx) => {
  const greeting = (await ctx.config.get('GREETING')) ?? 'Hello'
  return ctx.json({ message: `${greeting}, ${ctx.param('name')}!` })
})

export default app
