import { Pulse } from '@pulse-compute/pulse'
import { parse, stringify, YAMLError } from 'yaml'

const app = new Pulse({ auto: true })

app.post('/to-json', async (ctx) => ctx.json(parse(await ctx.req.text(), { logLevel: 'error' })))

app.post('/to-yaml', async (ctx) =>
  ctx.text(stringify(await ctx.req.json()), { headers: { 'content-type': 'application/yaml' } }),
)

app.error(async (error, ctx, next) =>
  error instanceof YAMLError ? ctx.json({ error: error.code }, { status: 400 }) : next(error),
)

export default app
