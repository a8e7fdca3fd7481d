import { assets } from '@pulse-compute/assets'
import { grip } from '@pulse-compute/grip'
import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/', async (ctx) => assets.respond(await assets.lookup(ctx, 'site', 'index.html')))

// An item's name is a KV key, which holds up to 300 bytes.
app.use('/stock/:item', async (ctx, next) =>
  ctx.param('item').length > 100 ? ctx.text('The name is too long', { status: 400 }) : next(),
)

app.get('/stock/:item', async (ctx) => {
  const item = ctx.param('item')
  const { site, token, note } = await ctx.parallel({
    site: ctx.config.get('SITE'),
    token: ctx.secret.get('WAREHOUSE_TOKEN'),
    note: ctx.kv<string>('notes').get(item),
  })
  const { count } = await ctx
    .fetch(`https://warehouse.example.test/items/${encodeURIComponent(item)}`, {
      headers: { authorization: `Bearer ${token}` },
      timeoutMs: 2000,
    })
    .json<{ count: number }>()
  return ctx.json({ site, item, count, note })
})

app.put('/stock/:item/note', async (ctx) => {
  const token = await ctx.secret.get('EDITOR_TOKEN')
  if (!ctx.crypto.equal(ctx.req.header('authorization'), `Bearer ${token}`)) {
    return ctx.text('Unauthorized', { status: 401 })
  }
  const item = ctx.param('item')
  await ctx.kv<string>('notes').put(item, await ctx.req.text())
  const { accepted } = await grip.broadcast(ctx, { channel: 'notes', data: item })
  ctx.log.info(`noted ${item}`)
  return ctx.json({ announced: accepted })
})

app.get('/notes/live', async (ctx) => {
  const opening = ctx.text(': open\n\n', { headers: { 'content-type': 'text/event-stream' } })
  return grip.subscribe(opening, { channel: 'notes', mode: 'stream' })
})

export default app
