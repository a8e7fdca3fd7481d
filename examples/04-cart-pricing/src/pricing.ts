import { type Product, products, vatRates, volumeTiers } from './catalogue.js'

export interface Cart {
  country: string
  items: { sku: string; quantity: number }[]
  coupon?: string
}

interface Line {
  product: Product
  quantity: number
  cents: number
}

export class CartError extends Error {
  readonly field: string

  constructor(field: string, message: string) {
    super(message)
    this.field = field
  }
}

const FREE_SHIPPING_FROM = 7500

const percentOf = (cents: number, percent: number) => Math.round((cents * percent) / 100)
const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0)

/** Merges repeated products, so that they reach a volume tier together. */
function toLines(items: Cart['items']): Line[] {
  if (!Array.isArray(items) || items.length === 0) throw new CartError('items', 'The cart is empty')
  const quantities = new Map<Product, number>()
  for (const [index, item] of items.entries()) {
    const product = products.get(item?.sku)
    if (!product) throw new CartError(`items[${index}].sku`, 'No such product')
    if (!Number.isInteger(item.quantity) || item.quantity < 1 || item.quantity > 999) {
      throw new CartError(`items[${index}].quantity`, 'A quantity is a whole number from 1 to 999')
    }
    quantities.set(product, (quantities.get(product) ?? 0) + item.quantity)
  }
  return [...quantities].map(([product, quantity]) => {
    const list = product.cents * quantity
    const tier = volumeTiers.find((candidate) => quantity >= candidate.quantity)
    return { product, quantity, cents: list - percentOf(list, tier?.percent ?? 0) }
  })
}

function applyCoupon(lines: Line[], coupon: string): Line[] {
  const match = /^(COFFEE|GEAR)-(10|20)$/.exec(String(coupon).trim().toUpperCase())
  if (!match) throw new CartError('coupon', 'No such coupon')
  const [, category, percent] = match
  return lines.map((line) =>
    line.product.category === category?.toLowerCase()
      ? { ...line, cents: line.cents - percentOf(line.cents, Number(percent)) }
      : line,
  )
}

function shippingFor(lines: Line[], subtotal: number): number {
  if (subtotal >= FREE_SHIPPING_FROM) return 0
  const kilos = Math.ceil(sum(lines.map((line) => line.product.grams * line.quantity)) / 1000)
  return 390 + 100 * kilos
}

export function priceCart(cart: Cart) {
  const rates = vatRates.get(cart?.country)
  if (!rates) throw new CartError('country', `We ship to ${[...vatRates.keys()].join(' and ')}`)
  let lines = toLines(cart.items)
  if (cart.coupon !== undefined) lines = applyCoupon(lines, cart.coupon)
  lines.sort((a, b) => b.cents - a.cents)

  const subtotal = sum(lines.map((line) => line.cents))
  const vat = sum(lines.map((line) => percentOf(line.cents, rates[line.product.category])))
  const shipping = shippingFor(lines, subtotal)
  return {
    lines: lines.map(({ product, quantity, cents }) => ({ name: product.name, quantity, cents })),
    subtotal,
    vat,
    shipping,
    total: `€${((subtotal + vat + shipping) / 100).toFixed(2)}`,
  }
}
