import { Pulse } from '@pulse-compute/pulse'
import { ORIGIN } from '../origin.js'
import { type Account, home, type Product, type Purchase } from './home.js'

const app = new Pulse({ auto: true })

app.get('/home/:shop', async (ctx) => {
  const shop = encodeURIComponent(ctx.param('shop'))
  const { account, purchases, products } = await ctx.parallel({
    account: ctx.fetch(`${ORIGIN}/${shop}/account`).json<Account>(),
    purchases: ctx.fetch(`${ORIGIN}/${shop}/purchases`).json<Purchase[]>(),
    products: ctx.fetch(`${ORIGIN}/${shop}/products`).json<Product[]>(),
  })
  return ctx.json(home(account, purchases, products))
})

export default app
