import { Pulse } from '@pulse-compute/pulse'

type Link = { url: string }

const app = new Pulse({ auto: true })

app.post('/links', async (ctx) => {
  const { url, slug: wanted, ttlSeconds } = await ctx.req.json('link.New')
  const slug = wanted ?? (await ctx.random.uuid()).slice(0, 8)
  // One atomic write: of two requests for the same slug, exactly one wins.
  const { status } = await ctx.kv<Link>('links').insertIfAbsent(slug, { url }, { ttlSeconds })
  if (status === 'conflict') return ctx.text('That slug is taken', { status: 409 })
  if (status === 'unknown') return ctx.text('Try again', { status: 503 })
  return ctx.json({ slug, url }, 'link.created')
})

app.get('/links', async (ctx) => {
  const page = await ctx.kv('links').list({ limit: 100, cursor: ctx.req.query('cursor') })
  return ctx.json(page, 'link.page')
})

app.get('/go/:slug', async (ctx, next) => {
  const slug = ctx.param('slug')
  // A key past 300 bytes throws, and no slug is that long.
  if (slug.length > 32) return next()
  const link = await ctx.kv<Link>('links').get(slug)
  return link ? ctx.redirect(link.url) : next()
})

export default app
