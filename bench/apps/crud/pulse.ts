import { Pulse, type PulseContext } from '@pulse-compute/pulse'

class NotFound extends Error {}

async function save<T extends object>(ctx: PulseContext, fields: T) {
  const record = { ...fields, id: ctx.req.path.slice(1) }
  await ctx.kv('data').put(record.id, record)
  return record
}

async function load(ctx: PulseContext) {
  const record = await ctx.kv<object>('data').get(ctx.req.path.slice(1))
  if (!record) throw new NotFound()
  return record
}

async function change(ctx: PulseContext, fields: object) {
  return save(ctx, { ...(await load(ctx)), ...fields })
}

const app = new Pulse({ auto: true })

app
  .put('/users/:id', async (c) => c.json(await save(c, await c.req.json('user.new')), { schema: 'user' }))
  .get('/users/:id', async (c) => c.json(await load(c), { schema: 'user' }))
  .patch('/users/:id', async (c) => c.json(await change(c, await c.req.json('user.change')), { schema: 'user' }))

app
  .put('/teams/:id', async (c) => c.json(await save(c, await c.req.json('team.new')), { schema: 'team' }))
  .get('/teams/:id', async (c) => c.json(await load(c), { schema: 'team' }))
  .patch('/teams/:id', async (c) => c.json(await change(c, await c.req.json('team.change')), { schema: 'team' }))

app
  .put('/projects/:id', async (c) => c.json(await save(c, await c.req.json('project.new')), { schema: 'project' }))
  .get('/projects/:id', async (c) => c.json(await load(c), { schema: 'project' }))
  .patch('/projects/:id', async (c) =>
    c.json(await change(c, await c.req.json('project.change')), { schema: 'project' }),
  )

app
  .put('/tasks/:id', async (c) => c.json(await save(c, await c.req.json('task.new')), { schema: 'task' }))
  .get('/tasks/:id', async (c) => c.json(await load(c), { schema: 'task' }))
  .patch('/tasks/:id', async (c) => c.json(await change(c, await c.req.json('task.change')), { schema: 'task' }))

app
  .put('/labels/:id', async (c) => c.json(await save(c, await c.req.json('label.new')), { schema: 'label' }))
  .get('/labels/:id', async (c) => c.json(await load(c), { schema: 'label' }))
  .patch('/labels/:id', async (c) => c.json(await change(c, await c.req.json('label.change')), { schema: 'label' }))

app
  .put('/articles/:id', async (c) => c.json(await save(c, await c.req.json('article.new')), { schema: 'article' }))
  .get('/articles/:id', async (c) => c.json(await load(c), { schema: 'article' }))
  .patch('/articles/:id', async (c) =>
    c.json(await change(c, await c.req.json('article.change')), { schema: 'article' }),
  )

app
  .put('/threads/:id', async (c) => c.json(await save(c, await c.req.json('thread.new')), { schema: 'thread' }))
  .get('/threads/:id', async (c) => c.json(await load(c), { schema: 'thread' }))
  .patch('/threads/:id', async (c) => c.json(await change(c, await c.req.json('thread.change')), { schema: 'thread' }))

app
  .put('/tracks/:id', async (c) => c.json(await save(c, await c.req.json('track.new')), { schema: 'track' }))
  .get('/tracks/:id', async (c) => c.json(await load(c), { schema: 'track' }))
  .patch('/tracks/:id', async (c) => c.json(await change(c, await c.req.json('track.change')), { schema: 'track' }))

app
  .put('/invoices/:id', async (c) => c.json(await save(c, await c.req.json('invoice.new')), { schema: 'invoice' }))
  .get('/invoices/:id', async (c) => c.json(await load(c), { schema: 'invoice' }))
  .patch('/invoices/:id', async (c) =>
    c.json(await change(c, await c.req.json('invoice.change')), { schema: 'invoice' }),
  )

app
  .put('/hooks/:id', async (c) => c.json(await save(c, await c.req.json('hook.new')), { schema: 'hook' }))
  .get('/hooks/:id', async (c) => c.json(await load(c), { schema: 'hook' }))
  .patch('/hooks/:id', async (c) => c.json(await change(c, await c.req.json('hook.change')), { schema: 'hook' }))

app.error(async (error, ctx, next) =>
  error instanceof NotFound ? ctx.text('Not Found', { status: 404 }) : next(error),
)

export default app
