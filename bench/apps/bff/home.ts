export interface Account {
  name: string
  email: string
  position: [number, number]
}

export interface Purchase {
  id: string
  placedAt: string
  lines: { sku: string; quantity: number }[]
}

export interface Product {
  sku: string
  title: string
  description: string
  price: number
  active: boolean
  warehouses?: [number, number][]
}

const distance = ([x1, y1]: [number, number], [x2, y2]: [number, number]) => Math.sqrt((x1 - x2) ** 2 + (y1 - y2) ** 2)

/** Joins what three services know into what the home screen shows. */
export function home(account: Account, purchases: Purchase[], products: Product[]) {
  const bySku = new Map(products.map((product) => [product.sku, product]))
  const bought = new Set(purchases.flatMap((purchase) => purchase.lines.map((line) => line.sku)))
  const recent = purchases
    .toSorted((a, b) => Date.parse(b.placedAt) - Date.parse(a.placedAt))
    .slice(0, 20)
    .map(({ id, placedAt, lines }) => ({
      id,
      day: placedAt.slice(0, 10),
      titles: lines.map((line) => bySku.get(line.sku)?.title ?? 'Withdrawn'),
      total: lines.reduce((sum, line) => sum + line.quantity * (bySku.get(line.sku)?.price ?? 0), 0).toFixed(2),
    }))
  const suggested = products
    .filter((product) => product.active && !bought.has(product.sku))
    .map(({ sku, title, description, price, warehouses }) => ({
      sku,
      title: title.toUpperCase(),
      teaser: description.split(' ').slice(0, 8).join(' '),
      price,
      distances: warehouses?.map((warehouse) => distance(warehouse, account.position)),
    }))
  return { greeting: `Hello, ${account.name}`, recent, suggested }
}
