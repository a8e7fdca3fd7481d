import { Pulse } from '@pulse-compute/pulse'
import { type Push, summarize } from './push.js'

const app = new Pulse({ auto: true })

app.post('/webhook', async (ctx) => {
  const signature = ctx.crypto.hmacSha256(await ctx.secret.get('SIGNING_KEY'), await ctx.req.text())
  if (!ctx.crypto.equal(ctx.req.header('x-signature'), signature)) return ctx.text('Bad signature', { status: 401 })
  const push = await ctx.req.json<Push>()
  const summary = summarize(push)
  await ctx.kv('data').put(`${push.repository.name}/${summary.branch}`, summary)
  return ctx.json(summary, { status: 202 })
})

export default app
