import { Pulse } from '@pulse-compute/pulse'
import { shelves } from './shelves.js'

const app = new Pulse({ auto: true })

// A staged header reaches whichever response ends the request, a 404 or an error included.
app.use(async (ctx, next) => {
  ctx.header('x-request-id', ctx.req.header('x-request-id') ?? 'none')
  return next()
})

app.get('/', async (ctx) => ctx.redirect('/shelves/fiction/books/1'))
app.get('/files/*', async (ctx) => ctx.text(`You asked for ${ctx.req.path}`))
app.mount('/shelves/:shelf', shelves)

// The error lane: a throw or next(error) above skips ahead to here.
app.error(async (error, ctx, next) => {
  if (error instanceof RangeError) return ctx.json({ problem: error.message }, { status: 400 })
  return next(error)
})

export default app
