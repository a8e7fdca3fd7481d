import { Pulse } from '@pulse-compute/pulse'
import { type Catalogue, digest } from './digest.js'

const app = new Pulse({ auto: true })

app.post('/catalogue', async (ctx) => ctx.json(digest(await ctx.req.json<Catalogue>())))

export default app
