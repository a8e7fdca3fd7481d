import { Hono } from 'hono'

const app = new Hono<{ Variables: { tenant: string } }>()

app.use(async (c, next) => {
  c.header('x-request-id', c.req.header('x-request-id') ?? 'none')
  await next()
})

app.use(async (c, next) => {
  const tenant = c.req.header('x-tenant')
  if (!tenant) return c.text('No tenant', 401)
  c.set('tenant', tenant)
  await next()
})

// A run repeats each line that holds the placeholder, with a number in its place.
app.get('/api/k_N_/:id', (c) => c.json({ k: '_N_', id: c.req.param('id'), tenant: c.get('tenant') }))

export default app
