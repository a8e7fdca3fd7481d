import { type Handler, Router } from '@pulse-compute/runtime'

function mark(name: string): Handler {
  return async (ctx, next) => {
    ctx.state.set('trail', `${ctx.state.get('trail') ?? ''}${name} `)
    return next()
  }
}

const trail: Handler = async (ctx) => ctx.text(`${ctx.state.get('trail') ?? ''}end`)

const members = new Router<'team'>()
members.use(mark('members'))
members.get('/', async (ctx) => ctx.json([ctx.param('team')]))
members.get('/:id', async (ctx) => ctx.json([ctx.param('team'), ctx.param('id')]))

const rest = new Router()
rest.all('*', trail)

export const routing = new Router()
routing.get('/', async (ctx) => ctx.text('root'))
routing.use('/scope', mark('scope'))
routing.use('/scope/:any/deep', mark('deep'))
routing.get('/scope/*', mark('first'), mark('second'), trail)
routing.get('/scoped', trail)
routing.get('/order/:name', mark('parameter'))
routing.get('/order/*', mark('wildcard'))
routing.get('/order/fixed', mark('literal'))
routing.all('/order/:other', trail)
routing.get('/value/:value', async (ctx) => ctx.json([ctx.param('value')]))
routing.get('/café/a b', async (ctx) => ctx.text('decoded'))
routing.get('/proto/__proto__', async (ctx) => ctx.text('proto'))
routing.get('/head', async (ctx) => ctx.text('from get'))
routing.get('/own-head', async (ctx) => ctx.text('from get'))
routing.head('/own-head', async (_ctx, next) => next())
routing.options('/methods', async (ctx) => ctx.text('options'))
routing.all('/methods', async (ctx) => ctx.text(ctx.req.method))
routing.mount('/rest', rest)
routing.mount('/teams/:team/members', members)
routing.get('/teams/:team/other', trail)
