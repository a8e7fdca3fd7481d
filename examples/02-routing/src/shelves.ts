import { Router } from '@pulse-compute/runtime'

const titles = ['The Lighthouse Keeper', 'Salt and Iron']

export const shelves = new Router<'shelf'>()

// This middleware covers only what is under the mount.
shelves.use(async (ctx, next) => {
  const member = ctx.req.cookie('member')
  if (member === undefined && ctx.req.method !== 'GET') return ctx.text('Members only', { status: 401 })
  ctx.state.set('member', member ?? 'guest')
  return next()
})

shelves.get('/books/:id', async (ctx, next) => {
  const id = Number(ctx.param('id'))
  if (!Number.isInteger(id)) return next(new RangeError('A book id is a whole number'))
  const title = titles[id - 1]
  if (title === undefined) return next()
  return ctx.json({ shelf: ctx.param('shelf'), title, reader: ctx.state.get('member') })
})

shelves.post('/books/:id/loans', async (ctx) => {
  const { days } = await ctx.req.json<{ days: number }>()
  if (!(days >= 1 && days <= 28)) throw new RangeError('A loan lasts 1 to 28 days')
  return ctx.json({ book: ctx.param('id'), member: ctx.state.get('member'), days }, { status: 201 })
})
