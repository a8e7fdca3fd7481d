import { assets } from '@pulse-compute/assets'
import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/*', async (ctx) => assets.respond(await assets.lookup(ctx, 'site', ctx.req.path)))

export default app
