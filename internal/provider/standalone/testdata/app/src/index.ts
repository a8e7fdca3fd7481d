import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/bindings', async (ctx) => {
  const { region, unset, token, time } = await ctx.parallel({
    region: ctx.config.get('REGION'),
    unset: ctx.secret.get('UNSET', { optional: true }),
    token: ctx.secret.get('TOKEN'),
    time: ctx.time.now(),
  })
  return ctx.json([region, unset, token.length, time.iso8601])
})

app.get('/kv', async (ctx) => {
  const first = await ctx.kv.insertIfAbsent('a', 1)
  const second = await ctx.kv.insertIfAbsent('a', 1)
  const read = await ctx.kv.getVersioned('a')
  const generation = read.status === 'found' ? read.generation : ''
  const madeUp = await ctx.kv.compareAndSwap('a', `0${generation}`, 3)
  const swapped = await ctx.kv.compareAndSwap('a', generation, 2)
  const value = await ctx.kv.get('a')
  const page = await ctx.kv.list()
  await ctx.kv.delete('a')
  return ctx.json([first.status, second.status, madeUp.status, swapped.status, value, page, await ctx.kv.get('a')])
})

app.get('/greet/:word', async (ctx) => ctx.text(ctx.param('word'), { headers: { vary: ctx.req.header('accept') ?? '' } }))
app.post('/text', async (ctx) => ctx.text(await ctx.req.text()))
app.post('/mirror', async (ctx) => ctx.response({ body: ctx.req.body() }))
app.get('/pass', async (ctx) => ctx.fetch('https://origin.test/text', { method: ctx.req.query('method') ?? 'GET' }))
app.get('/read/:path', async (ctx) => {
  const label = `/${ctx.param('path')}${ctx.req.query('id') ?? ''}`
  const response = await ctx.fetch(`https://origin.test/${ctx.param('path')}`)
  return ctx.text(`${label} ${response.status} ${await response.text()}`)
})

function descend(depth: number): number {
  return descend(depth + 1) + 1
}
app.get('/runaway/:limit', async (ctx) => {
  const limit = ctx.param('limit')
  const held: string[] = []
  while (limit === 'steps') held.length = 0
  while (limit === 'memory') held.push('x'.repeat(100_000))
  return ctx.json(descend(0))
})

export default app
