import { Pulse } from '@pulse-compute/pulse'
import { receipt } from './receipt.js'

const app = new Pulse({ auto: true })

app.post('/orders', async (ctx) => ctx.json(receipt(await ctx.req.json('order')), 'accepted'))

app.post('/listing', async (ctx) => ctx.json(await ctx.req.json('listing'), { schema: 'listing' }))

export default app
