import { assets } from '@pulse-compute/assets'
import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/api/hours', async (ctx) => ctx.json({ opens: '08:00', closes: '17:30' }))

// ctx.req.path is still percent-encoded, and a key is a file's own name.
function fileName(path: string): string {
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}

app.get('/*', async (ctx, next) => {
  const found = await assets.lookup(ctx, 'site', fileName(ctx.req.path), { cacheControl: 'public, max-age=300' })
  return found.status === 404 ? next() : assets.respond(found)
})

// The page stands in for another, so the request's Range and If-None-Match do not apply to it.
app.get('/*', async (ctx) => {
  const page = await assets.lookup(ctx, 'site', '/404.html', { headers: { range: '', 'if-none-match': '' } })
  return assets.respond(page, { status: 404 })
})

export default app
