import { Router } from '@pulse-compute/runtime'
import { caught } from './caught.js'

export const requests = new Router()
requests.get('/url/*', async (ctx) => ctx.json([ctx.req.path, ctx.req.url]))
requests.get('/query', async (ctx) =>
  ctx.json([ctx.req.query('a') ?? null, ctx.req.queries('a'), ctx.req.queries('é b')]),
)
requests.get('/headers', async (ctx) =>
  ctx.json([
    ctx.req.headers.filter(([name]) => name.startsWith('x-') || name === 'cookie'),
    ctx.req.header('X-B') ?? null,
    ctx.req.header('not a name') ?? null,
  ]),
)
requests.get('/same', async (ctx) => ctx.json(Object.is(ctx.req.headers, ctx.req.headers)))
requests.get('/cookie', async (ctx) => ctx.json([ctx.req.cookie('a') ?? null, ctx.req.cookie('') ?? null]))
requests.all('/text', async (ctx) => ctx.json([await ctx.req.text(), await ctx.req.text()]))
requests.post('/json', async (ctx) => {
  const value = await ctx.req.json()
  return ctx.json([value, value === (await ctx.req.json())])
})
requests.post('/length', async (ctx) => ctx.json(JSON.stringify(await ctx.req.json()).length))
requests.post('/mirror', async (ctx) => ctx.response({ body: ctx.req.body() }))
requests.post('/read-then-pass', async (ctx) => {
  await ctx.req.text()
  return ctx.response({ body: ctx.req.body() })
})
requests.post('/pass-then-read', async (ctx) => {
  await ctx.fetch('http://echo.test/', { method: 'POST', body: ctx.req.body() }).text()
  try {
    return ctx.text(await ctx.req.text())
  } catch (error) {
    return ctx.text(caught(error))
  }
})
requests.get('/replace-by-state', async (ctx) =>
  ctx.json(
    ['a', 'b', 'c'].map((value) => {
      ctx.state.set('<', value)
      return '<'.replace(/</g, (key) => `${ctx.state.get(key)}`)
    }),
  ),
)
