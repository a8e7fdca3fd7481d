import { Hono } from 'hono'
import { type Catalogue, digest } from './digest.js'

const app = new Hono()

app.post('/catalogue', async (c) => c.json(digest(await c.req.json<Catalogue>())))

export default app
