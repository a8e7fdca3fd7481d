import { Hono } from 'hono'
import { isSigned, kv, secret } from '#platform'
import { type Push, summarize } from './push.js'

const app = new Hono()

app.post('/webhook', async (c) => {
  const body = await c.req.text()
  if (!(await isSigned(await secret('SIGNING_KEY'), body, c.req.header('x-signature') ?? '')))
    return c.text('Bad signature', 401)
  const push: Push = JSON.parse(body)
  const summary = summarize(push)
  await kv.put(`${push.repository.name}/${summary.branch}`, summary)
  return c.json(summary, 202)
})

export default app
