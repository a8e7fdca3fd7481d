import { Pulse } from '@pulse-compute/pulse'

const BUCKET = 'https://files.example.test/bucket'

const app = new Pulse({ auto: true })

// No body below enters the app's memory, so files of any size pass at the reader's pace.

// A returned fetch streams through with its own status and headers.
app.get('/files/:name', async (ctx) => ctx.fetch(`${BUCKET}/${encodeURIComponent(ctx.param('name'))}`))

// The same stream, under headers of the app's choosing.
app.get('/download/:name', async (ctx, next) => {
  const name = encodeURIComponent(ctx.param('name'))
  const file = await ctx.fetch(`${BUCKET}/${name}`)
  if (!file.ok) return next()
  return ctx.response({ headers: { 'content-disposition': `attachment; filename*=UTF-8''${name}` }, body: file.body() })
})

// The request's body streams the other way.
app.put('/files/:name', async (ctx) =>
  ctx.fetch(`${BUCKET}/${encodeURIComponent(ctx.param('name'))}`, { method: 'PUT', body: ctx.req.body() }),
)

export default app
