import { Hono } from 'hono'
import { ORIGIN } from '../origin.js'
import { type Account, home, type Product, type Purchase } from './home.js'

const read = async <T>(url: string) => (await (await fetch(url)).json()) as T

const app = new Hono()

app.get('/home/:shop', async (c) => {
  const shop = encodeURIComponent(c.req.param('shop'))
  const parts = await Promise.all([
    read<Account>(`${ORIGIN}/${shop}/account`),
    read<Purchase[]>(`${ORIGIN}/${shop}/purchases`),
    read<Product[]>(`${ORIGIN}/${shop}/products`),
  ])
  return c.json(home(...parts))
})

export default app
