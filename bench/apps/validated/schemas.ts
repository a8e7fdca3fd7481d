import { defineSchemaRegistry, type Int32, response, schema } from '@pulse-compute/pulse/schema'

interface Line {
  /** @minLength 1 @maxLength 32 */
  sku: string
  title: string
  /** @minimum 1 @maximum 99 */
  quantity: Int32
  /** @minimum 0 */
  price: number
}

interface Order {
  id: string
  customer: {
    name: string
    /** @pattern ^[^@\s]+@[^@\s]+$ */
    email: string
  }
  address: { street: string; city: string; country: 'DE' | 'SE' | 'US' }
  /** @minItems 1 */
  lines: Line[]
  note?: string
}

interface Listing {
  id: string
  products: { sku: string; price: number; stock: Int32 }[]
}

export default defineSchemaRegistry({
  schemas: {
    order: schema<Order>(),
    receipt: schema<{ id: string; total: number }>(),
    listing: schema<Listing>(),
  },
  responses: { accepted: response(201, 'receipt') },
})
