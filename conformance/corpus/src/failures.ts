import { type HandlerResult, Router } from '@pulse-compute/runtime'
import { caught } from './caught.js'

class Refusal extends Error {
  static label = Refusal.name

  constructor(message: string) {
    super(message)
    this.name = new.target.name
  }
}

const inner = new Router()
inner.get('/:how', async (ctx, next) => next(ctx.param('how')))
inner.error(async (error, ctx, next) => (error === 'here' ? ctx.text('inner', { status: 409 }) : next(error)))

export const failures = new Router()
failures.error(async (_error, ctx) => ctx.text('too early'))
failures.get('/class', async () => {
  throw new Refusal(Refusal.label)
})
failures.get('/forged', async () => {
  throw Object.assign(new Error('forged'), { code: 'PULSE_BODY_DECODE' })
})
failures.get('/null', async (_ctx, next) => next(null))
failures.get('/no-error', async (_ctx, next) => next(undefined))
failures.get('/nothing', async () => 'text' as unknown as HandlerResult)
failures.post('/rethrown', async (ctx) => {
  try {
    return ctx.json(await ctx.req.json())
  } catch (error) {
    ctx.header('x-caught', `${caught(error)} ${Object.keys(error as object)} ${error instanceof Error}`)
    throw error
  }
})
failures.get('/slow', async (ctx) => {
  try {
    return ctx.text(await ctx.fetch('http://origin.test/page').text())
  } catch (error) {
    if (ctx.req.query('then') === 'retry') await ctx.fetch('http://echo.test/').text()
    return ctx.text(caught(error))
  }
})
failures.mount('/inner', inner)
failures.get('/outer/:how', async (ctx, next) => next(ctx.param('how')))
failures.error(async (error, _ctx, next) => {
  if (error === 'replace') throw 'replaced'
  return error === 'recover' ? next() : next(error)
})
failures.error(async (error, ctx, next) => (typeof error === 'string' ? ctx.text(`outer ${error}`) : next(error)))
failures.get('/*', async (ctx) => ctx.text('went on'))
