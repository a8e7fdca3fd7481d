import { Hono } from 'hono'
import { getCookie } from 'hono/cookie'
import { html } from 'hono/html'
import { listing } from './templates.js'

const app = new Hono()

app.get('/shelves/:shelf', (c) =>
  c.html(listing(html, c.req.param('shelf'), Number(c.req.query('limit') ?? 10), getCookie(c, 'visitor'))),
)

export default app
