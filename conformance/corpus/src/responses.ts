import { type ResponseOptions, Router } from '@pulse-compute/runtime'

interface Recipe {
  staged?: [name: string, value: string, append?: boolean][]
  options?: ResponseOptions
  body?: string
  status?: number
}

export const responses = new Router()
responses.use(async (ctx, next) => {
  const recipe = await ctx.req.json<Recipe>()
  for (const [name, value, append] of recipe.staged ?? []) ctx.header(name, value, { append })
  return next()
})
responses.post('/text', async (ctx) => {
  const { body = 'body', options } = await ctx.req.json<Recipe>()
  return ctx.text(body, options)
})
responses.post('/plain', async (ctx) => {
  const { body, options } = await ctx.req.json<Recipe>()
  return ctx.response({ ...options, body })
})
responses.post('/bare', async (ctx) => ctx.response((await ctx.req.json<Recipe>()).options))
responses.post('/json', async (ctx) => ctx.json({}, (await ctx.req.json<Recipe>()).options))
responses.post('/map', async (ctx) => ctx.text('', { headers: new Map([['a', '1']]) as never }))
responses.post('/redirect', async (ctx) => {
  const { body = '/', status } = await ctx.req.json<Recipe>()
  return ctx.redirect(body, status)
})
responses.post('/undefined', async (ctx) => ctx.json(undefined))
responses.post('/values', async (ctx) =>
  ctx.json({ date: new Date(0), skipped: undefined, list: [undefined, Number.NaN, -0], map: new Map([[1, 2]]) }),
)
responses.post('/throw', async () => {
  throw new Error('private')
})
responses.post('/reworded', async (ctx) => ctx.text('other', await ctx.fetch('http://origin.test/page')))
responses.post('/pass', async (ctx) => ctx.fetch('http://origin.test/page'))
