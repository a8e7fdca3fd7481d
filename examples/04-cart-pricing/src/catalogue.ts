export interface Product {
  name: string
  cents: number
  grams: number
  category: 'coffee' | 'gear'
}

export const products = new Map<string, Product>([
  ['beans-250', { name: 'House blend, 250 g', cents: 1150, grams: 270, category: 'coffee' }],
  ['beans-1000', { name: 'House blend, 1 kg', cents: 3800, grams: 1050, category: 'coffee' }],
  ['filters', { name: 'Paper filters', cents: 450, grams: 120, category: 'gear' }],
  ['grinder', { name: 'Hand grinder', cents: 6900, grams: 640, category: 'gear' }],
])

/** The first tier whose quantity a line reaches gives its discount. */
export const volumeTiers = [
  { quantity: 10, percent: 15 },
  { quantity: 4, percent: 5 },
]

/** VAT in percent, by country and category. */
export const vatRates = new Map<string, Record<Product['category'], number>>([
  ['DE', { coffee: 7, gear: 19 }],
  ['NL', { coffee: 9, gear: 21 }],
])
