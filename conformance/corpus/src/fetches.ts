import { type FetchOptions, Router } from '@pulse-compute/runtime'
import { caught } from './caught.js'

interface Recipe {
  url: string
  options?: FetchOptions
}

export const fetches = new Router()
fetches.post('/send', async (ctx) => {
  const { url, options } = await ctx.req.json<Recipe>()
  return ctx.json(await ctx.fetch(url, options).json())
})
// The compiler reads options of this form itself, and knows which of these values are strings or undefined.
fetches.get('/literal', async (ctx) => {
  const given = ctx.req.query('value')
  let changed: unknown = ctx.req.query('none')
  if (given === 'list') changed = [1, 2]
  const sent = await ctx
    .fetch('http://echo.test/', {
      method: 'DELETE',
      timeoutMs: 999.5,
      headers: { 'X-A': ` ${given} `, 'x-a': `${changed}` },
    })
    .json()
  return ctx.json(sent)
})
fetches.get('/inspect', async (ctx) => {
  const response = await ctx.fetch('http://origin.test/page')
  const headers = response.headers.filter(([name]) => name.startsWith('x-') || name === 'set-cookie')
  return ctx.json([
    response.status,
    response.ok,
    headers,
    response.header('X-A'),
    await response.text(),
    await response.text(),
  ])
})
fetches.get('/text', async (ctx) => ctx.text(await ctx.fetch('http://origin.test/page').text()))
fetches.get('/json', async (ctx) => ctx.json(await ctx.fetch('http://origin.test/page', { timeoutMs: 300 }).json()))
fetches.get('/schema', async (ctx) => ctx.json(await ctx.fetch('http://origin.test/page').json('Point')))
fetches.get('/pass', async (ctx) => ctx.fetch('http://origin.test/page', { method: ctx.req.query('method') }))
fetches.get('/rewrap', async (ctx) => {
  const response = await ctx.fetch('http://origin.test/page')
  return ctx.response({ status: 203, body: response.body() })
})
fetches.get('/read-then-pass', async (ctx) => {
  const response = await ctx.fetch('http://origin.test/page')
  await response.text()
  return response
})
fetches.get('/relay', async (ctx) => {
  const response = await ctx.fetch('http://origin.test/page')
  return ctx.json(await ctx.fetch('http://echo.test/', { method: 'PUT', body: response.body() }).json())
})
fetches.all('/proxy', async (ctx) => {
  const method = ctx.req.query('method') ?? ctx.req.method
  return ctx.json(await ctx.fetch('http://echo.test/', { method, body: ctx.req.body() }).json())
})
fetches.get('/parallel', async (ctx) => {
  try {
    await ctx.parallel({
      slow: ctx.fetch('http://origin.test/page').json(),
      invalid: ctx.fetch('http://elsewhere.test/'.concat(ctx.req.path)).json(),
      write: ctx.kv('notes').put('parallel', 1),
    })
    return ctx.text('no failure')
  } catch (error) {
    return ctx.json([caught(error), await ctx.kv('notes').get('parallel')])
  }
})
