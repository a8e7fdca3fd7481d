export interface Catalogue {
  id: string
  owner: { name: string }
  products: { sku: string; price: number }[]
}

export function digest({ id, owner, products }: Catalogue) {
  return { id, owner: owner.name, count: products.length, first: products[0].sku, last: products.at(-1)?.price }
}
