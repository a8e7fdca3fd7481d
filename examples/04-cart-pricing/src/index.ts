import { Pulse } from '@pulse-compute/pulse'
import { type Cart, CartError, priceCart } from './pricing.js'

const app = new Pulse({ auto: true })

app.post('/quote', async (ctx) => {
  const cart = await ctx.req.json<Cart>()
  try {
    return ctx.json(priceCart(cart))
  } catch (error) {
    if (error instanceof CartError) return ctx.json({ field: error.field, problem: error.message }, { status: 422 })
    throw error
  }
})

export default app
