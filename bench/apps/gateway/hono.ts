import { Hono } from 'hono'
import { cors } from 'hono/cors'
import { jwt } from 'hono/jwt'
import { proxy } from 'hono/proxy'
import { secret } from '#platform'
import { type Claims, forwarded, upstream } from './policy.js'

const app = new Hono<{ Variables: { jwtPayload: Claims } }>()

app.use(async (c, next) => {
  await next()
  c.header('x-request-id', c.req.header('x-request-id') ?? crypto.randomUUID())
})

app.use(cors())

app.use('/api/*', async (c, next) => jwt({ secret: await secret('SIGNING_KEY'), alg: 'HS256' })(c, next))

app.get('/api/:service/:id', (c) => {
  const claims = c.get('jwtPayload')
  const url = upstream(c.req.param('service'), c.req.param('id'), c.req.url, claims)
  if (!url) return c.text('Forbidden', 403)
  return proxy(url, { headers: forwarded(c.req.raw.headers, claims) })
})

export default app
