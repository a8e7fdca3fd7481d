import { assets } from '@pulse-compute/assets'
import { grip } from '@pulse-compute/grip'
import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/sizes', async (ctx) => {
  const own = ctx.req.headers.filter(([name]) => name.startsWith('x-'))
  const config = await ctx.config.get('LONG')
  const secret = await ctx.secret.get('LONG')
  const again = await ctx.config.get('LONG')
  const bytes = own.reduce((sum, [, value]) => sum + value.length, 0)
  return ctx.json([ctx.req.query('pad')?.length, own.length, bytes, config?.length, secret.length, again?.length])
})

app.post('/read', async (ctx) => ctx.json((await ctx.req.text()).length))

app.get('/gzip/:name', async (ctx) => {
  const response = await ctx.fetch(`https://origin.test/${ctx.param('name')}`)
  return ctx.json([response.header('content-encoding'), await response.text()])
})

app.get('/race', async (ctx) => {
  const both = await ctx.parallel({
    quick: ctx.fetch('https://origin.test/quick', { timeoutMs: 1000 }).text(),
    slow: ctx.fetch('https://origin.test/slow', { timeoutMs: 50 }).text(),
  })
  return ctx.json(both)
})

app.get('/slow', async (ctx) => ctx.fetch('https://origin.test/slow'))

app.get('/twice', async (ctx) => {
  const first = await ctx.fetch(`${ctx.req.query('origin')}/1`).text()
  const second = await ctx.fetch(`${ctx.req.query('origin')}/2`).text()
  return ctx.text(first + second)
})

app.post('/generations', async (ctx) => {
  const notes = ctx.kv<number>('notes')
  const results = [await notes.insertIfAbsent('count', 1), await notes.insertIfAbsent('count', 2)]
  const found = await notes.getVersioned('count')
  const generation = found.status === 'found' ? found.generation : ''
  for (const given of ['', 'x', '0', '18446744073709551616', generation, generation]) {
    results.push(await notes.compareAndSwap('count', given, 3, { ttlSeconds: 60 }))
  }
  return ctx.json([results.map((result) => result.status).join(), await notes.get('count')])
})

app.post('/keys', async (ctx) => {
  const notes = ctx.kv<string>('notes')
  const keys = await ctx.req.json<string[]>()
  for (const key of keys) await notes.put(`k${key}`, key)
  const listed: (string | undefined)[] = []
  let cursor: string | undefined
  do {
    const page = await notes.list({ prefix: 'k', limit: 3, cursor })
    for (const key of page.keys) listed.push(await notes.get(key))
    cursor = page.cursor
  } while (cursor)
  for (const key of keys) await notes.delete(`k${key}`)
  return ctx.json(listed.sort())
})

app.get('/embedded', async (ctx) => assets.respond(await assets.lookup(ctx, 'embedded', ctx.req.query('key') ?? '')))
app.get('/uploaded', async (ctx) => assets.respond(await assets.lookup(ctx, 'uploaded', ctx.req.query('key') ?? '')))
app.get('/pages', async (ctx) => assets.respond(await assets.lookup(ctx, 'pages', ctx.req.query('key') ?? '')))

app.get('/hold', async (ctx) => grip.subscribe(ctx.text('open'), { channel: 'room', mode: 'stream' }))

app.get('/leak', async (ctx) => {
  const secret = await ctx.secret.get('LONG')
  ctx.log.warn(`about to leak ${secret}`)
  throw new RangeError(`two\nlines, ${secret}`)
})

const descend = (depth: number): number => descend(depth + 1) + 1

app.get('/runaway/:how', async (ctx) => {
  const kept: string[] = []
  while (ctx.param('how') !== 'depth') if (ctx.param('how') === 'memory') kept.push(`${kept.length}`.repeat(1000))
  return ctx.json(descend(0))
})

export default app
