import { zValidator } from '@hono/zod-validator'
import { Hono } from 'hono'
import * as z from 'zod'
import { receipt } from './receipt.js'

const line = z.object({
  sku: z.string().min(1).max(32),
  title: z.string(),
  quantity: z.int32().min(1).max(99),
  price: z.number().min(0),
})

const order = z.object({
  id: z.string(),
  customer: z.object({ name: z.string(), email: z.string().regex(/^[^@\s]+@[^@\s]+$/) }),
  address: z.object({ street: z.string(), city: z.string(), country: z.enum(['DE', 'SE', 'US']) }),
  lines: z.array(line).min(1),
  note: z.string().optional(),
})

const listing = z.object({
  id: z.string(),
  products: z.array(z.object({ sku: z.string(), price: z.number(), stock: z.int32() })),
})

const app = new Hono()

app.post('/orders', zValidator('json', order), (c) => c.json(receipt(c.req.valid('json')), 201))

app.post('/listing', zValidator('json', listing), (c) => c.json(c.req.valid('json')))

export default app
