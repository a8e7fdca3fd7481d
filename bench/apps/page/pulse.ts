import { Pulse } from '@pulse-compute/pulse'
import { html } from './html.js'
import { listing } from './templates.js'

const app = new Pulse({ auto: true })

app.get('/shelves/:shelf', async (ctx) => {
  const page = listing(html, ctx.param('shelf'), Number(ctx.req.query('limit') ?? 10), ctx.req.cookie('visitor'))
  return ctx.response({ headers: { 'content-type': 'text/html; charset=utf-8' }, body: page.text })
})

export default app
