import { Router, type SchemaId } from '@pulse-compute/runtime'
import { caught } from './caught.js'

export const schemas = new Router()
schemas.post('/decode/:id', async (ctx) => ctx.json(await ctx.req.json(ctx.param('id') as SchemaId)))
schemas.post('/encode/:id', async (ctx) => {
  try {
    return ctx.text(ctx.encodeJson(await ctx.req.json(), ctx.param('id') as SchemaId))
  } catch (error) {
    return ctx.text(caught(error), { status: 422 })
  }
})
schemas.post('/case', async (ctx) => ctx.json(await ctx.req.json(), 'created'))
schemas.post('/frozen', async (ctx) => {
  const shapes = await ctx.req.json('Shapes')
  try {
    shapes[0].kind = 'box'
  } catch (error) {
    return ctx.json([caught(error), Object.isFrozen(shapes), shapes === (await ctx.req.json('Shapes'))])
  }
  return ctx.text('changed')
})
schemas.get('/unusual', async (ctx) => {
  const cycle: unknown[] = []
  cycle.push(cycle)
  const texts: string[] = []
  for (const value of [{ gone: undefined }, [undefined], new Date(0), Number.NaN, cycle]) {
    try {
      texts.push(ctx.encodeJson(value, 'Any'))
    } catch (error) {
      texts.push((error as Error).message)
    }
  }
  return ctx.json(texts)
})
