import { Pulse } from '@pulse-compute/pulse'
import { type Claims, forwarded, upstream } from './policy.js'

const app = new Pulse({ auto: true })

app.use(async (ctx, next) => {
  ctx.header('x-request-id', ctx.req.header('x-request-id') ?? (await ctx.random.uuid()))
  ctx.header('access-control-allow-origin', '*')
  return next()
})

app.use('/api', async (ctx, next) => {
  const [header, payload, signature] = (ctx.req.header('authorization') ?? '').replace(/^Bearer /, '').split('.')
  const expected = ctx.crypto.hmacSha256(await ctx.secret.get('SIGNING_KEY'), `${header}.${payload}`, 'base64url')
  if (ctx.crypto.equal(signature, expected) && JSON.parse(ctx.crypto.decodeBase64Url(header)).alg === 'HS256') {
    const claims = ctx.crypto.decodeBase64Url(payload)
    ctx.state.set('claims', claims)
    if (JSON.parse(claims).exp * 1000 > (await ctx.time.now()).unixEpochMs) return next()
  }
  return ctx.text('Unauthorized', { status: 401 })
})

app.get('/api/:service/:id', async (ctx) => {
  const claims: Claims = JSON.parse(ctx.state.get('claims') as string)
  const url = upstream(ctx.param('service'), ctx.param('id'), ctx.req.url, claims)
  if (!url) return ctx.text('Forbidden', { status: 403 })
  return ctx.fetch(url, { headers: forwarded(ctx.req.headers, claims) })
})

export default app
