import { type Handler, Pulse } from '@pulse-compute/pulse'

const A_WEEK = 7 * 24 * 60 * 60

const checkSignature: Handler = async (ctx, next) => {
  const secret = await ctx.secret.get('WEBHOOK_SECRET')
  const expected = `sha256=${ctx.crypto.hmacSha256(secret, await ctx.req.text())}`
  if (!ctx.crypto.equal(ctx.req.header('x-signature'), expected)) return ctx.text('Bad signature', { status: 401 })
  return next()
}

const app = new Pulse({ auto: true })

app.post('/webhook', checkSignature, async (ctx) => {
  const event = await ctx.req.json('webhook.Event')
  // Senders retry. Storing the event and noticing a repeat is one atomic write.
  const { status } = await ctx.kv('events').insertIfAbsent(event.id, event, { ttlSeconds: A_WEEK })
  if (status === 'conflict') return ctx.text('Already received')
  if (status === 'unknown') return ctx.text('Send it again', { status: 503 })
  ctx.log.info(`Received ${event.type} ${event.id}`)
  return ctx.text('Received', { status: 202 })
})

export default app
