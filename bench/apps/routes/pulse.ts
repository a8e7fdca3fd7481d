import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.use(async (ctx, next) => {
  ctx.header('x-request-id', ctx.req.header('x-request-id') ?? 'none')
  return next()
})

app.use(async (ctx, next) => {
  const tenant = ctx.req.header('x-tenant')
  if (!tenant) return ctx.text('No tenant', { status: 401 })
  ctx.state.set('tenant', tenant)
  return next()
})

// A run repeats each line that holds the placeholder, with a number in its place.
app.get('/api/k_N_/:id', async (ctx) => ctx.json({ k: '_N_', id: ctx.param('id'), tenant: ctx.state.get('tenant') }))

export default app
