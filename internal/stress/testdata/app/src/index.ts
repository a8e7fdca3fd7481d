import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/hello/:id', async (ctx) => ctx.text(`hello ${ctx.param('id')}`))
app.get('/header/:name', async (ctx) => ctx.text(ctx.req.header(ctx.param('name')) ?? 'missing'))
app.all('/url', async (ctx) => ctx.text(ctx.req.url))
app.all('/', async (ctx) => ctx.text(ctx.req.url))
app.post('/json', async (ctx) => ctx.json(await ctx.req.json()))
app.get('/throw', async () => {
  throw new Error('on purpose')
})

app.get('/read/:path/:id', async (ctx) => {
  const before = `before ${ctx.param('id')}`
  const origin = await ctx.config.get('ORIGIN')
  const timeoutMs = Number(ctx.req.query('timeout') ?? 25000)
  const text = await ctx.fetch(`${origin}/${ctx.param('path')}/${ctx.param('id')}`, { timeoutMs }).text()
  return ctx.text(`${before} ${text}`)
})
app.get('/both/:id', async (ctx) => {
  const origin = await ctx.config.get('ORIGIN')
  const { a, b } = await ctx.parallel({
    a: ctx.fetch(`${origin}/echo/a${ctx.param('id')}`).text(),
    b: ctx.fetch(`${origin}/echo/b${ctx.param('id')}`).text(),
  })
  return ctx.text(`${a} ${b}`)
})
app.get('/pass/:path/:id', async (ctx) => {
  const origin = await ctx.config.get('ORIGIN')
  return ctx.fetch(`${origin}/${ctx.param('path')}/${ctx.param('id')}`)
})
app.post('/upload', async (ctx) => {
  const origin = await ctx.config.get('ORIGIN')
  return ctx.fetch(`${origin}/count`, { method: 'POST', body: ctx.req.body() })
})

app.get('/kv/:key', async (ctx) => ctx.json((await ctx.kv.get(ctx.param('key'))) ?? null))
app.post('/kv/:key', async (ctx) => ctx.json(await ctx.kv.put(ctx.param('key'), await ctx.req.json())))
app.post('/insert/:key', async (ctx) => ctx.text((await ctx.kv.insertIfAbsent(ctx.param('key'), 1)).status))
app.get('/keys', async (ctx) => ctx.json((await ctx.kv.list()).keys))
app.post('/count', async (ctx) => {
  const read = await ctx.kv.getVersioned<number>('count')
  const write =
    read.status === 'found'
      ? await ctx.kv.compareAndSwap('count', read.generation, read.value + 1)
      : await ctx.kv.insertIfAbsent('count', 1)
  return ctx.text(write.status)
})

function descend(depth: number): number {
  return depth === 0 ? 0 : descend(depth - 1) + 1
}
app.get('/depth/:n', async (ctx) => ctx.json(descend(Number(ctx.param('n')))))
app.get('/spin/:n', async (ctx) => {
  const turns = Number(ctx.param('n'))
  let turn = 0
  while (turn < turns) turn++
  return ctx.json(turn)
})
app.get('/hold/:megabytes', async (ctx) => {
  const held: string[] = []
  while (held.length < Number(ctx.param('megabytes'))) held.push('x'.repeat(1_000_000))
  if (ctx.req.query('wait') !== undefined) {
    const origin = await ctx.config.get('ORIGIN')
    await ctx.fetch(`${origin}/gate/0`).text()
  }
  return ctx.json(held.length)
})

export default app
