import type { Harness } from '@pulse-compute/pulse'

const quote = (body: unknown) => ({ method: 'POST', path: '/quote', body })

export default {
  cases: [
    {
      name: 'charges shipping by weight on a small cart',
      request: quote({ country: 'DE', items: [{ sku: 'beans-250', quantity: 2 }] }),
      expect: {
        json: {
          lines: [{ name: 'House blend, 250 g', quantity: 2, cents: 2300 }],
          subtotal: 2300,
          vat: 161,
          shipping: 490,
          total: '€29.51',
        },
      },
    },
    {
      name: 'merges lines into a volume tier, applies a coupon and ships free',
      request: quote({
        country: 'NL',
        coupon: ' gear-10 ',
        items: [
          { sku: 'beans-250', quantity: 3 },
          { sku: 'grinder', quantity: 1 },
          { sku: 'beans-250', quantity: 1 },
        ],
      }),
      expect: {
        json: {
          lines: [
            { name: 'Hand grinder', quantity: 1, cents: 6210 },
            { name: 'House blend, 250 g', quantity: 4, cents: 4370 },
          ],
          subtotal: 10580,
          vat: 1697,
          shipping: 0,
          total: '€122.77',
        },
      },
    },
    {
      name: 'names the wrong item',
      request: quote({
        country: 'DE',
        items: [
          { sku: 'filters', quantity: 1 },
          { sku: 'teapot', quantity: 1 },
        ],
      }),
      expect: { status: 422, json: { field: 'items[1].sku', problem: 'No such product' } },
    },
    {
      name: 'lists the countries',
      request: quote({ country: 'AQ', items: [] }),
      expect: { status: 422, json: { field: 'country', problem: 'We ship to DE and NL' } },
    },
  ],
} satisfies Harness
