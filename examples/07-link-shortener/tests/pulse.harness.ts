import type { Harness } from '@pulse-compute/pulse'

const kv = { links: { docs: { url: 'https://example.test/manual' }, blog: { url: 'https://example.test/news' } } }
const create = (body: unknown) => ({ method: 'POST', path: '/links', body })
const shop = { slug: 'shop', url: 'https://example.test/shop' }

export default {
  cases: [
    { name: 'stores a link', request: create({ ...shop, ttlSeconds: 3600 }), kv, expect: { status: 201, json: shop } },
    { name: 'refuses a slug that is taken', request: create({ ...shop, slug: 'docs' }), kv, expect: { status: 409 } },
    {
      name: 'refuses a URL that is not on the web',
      request: create({ url: 'mailto:ada@example.test' }),
      kv,
      expect: { status: 400 },
    },
    {
      name: 'follows a link',
      request: { path: '/go/docs' },
      kv,
      expect: { status: 302, headers: { location: 'https://example.test/manual' } },
    },
    { name: 'has no link by that name', request: { path: '/go/shop' }, kv, expect: { status: 404 } },
    { name: 'has no link that long', request: { path: `/go/${'x'.repeat(301)}` }, kv, expect: { status: 404 } },
    { name: 'lists the slugs in order', request: { path: '/links' }, kv, expect: { json: { keys: ['blog', 'docs'] } } },
  ],
} satisfies Harness
