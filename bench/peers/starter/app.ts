import { Hono } from 'hono'

// The app that `pulse init` writes.
const app = new Hono<{ Bindings: { GREETING?: string } }>()

app.get('/', (c) => c.json({ ok: true }))

app.get('/hello/:name', (c) => c.json({ message: `${c.env.GREETING ?? 'Hello'}, ${c.req.param('name')}!` }))

export default app
