import type { Harness } from '@pulse-compute/pulse'

export default {
  cases: [
    {
      name: 'greets the world',
      request: { path: '/' },
      expect: { json: { hello: 'world' }, headers: { 'content-type': 'application/json; charset=utf-8' } },
    },
    { name: 'greets by name', request: { path: '/hello/Zo%C3%AB' }, expect: { json: { hello: 'Zoë' } } },
    { name: 'knows no other path', request: { path: '/goodbye' }, expect: { status: 404, text: 'Not Found' } },
  ],
} satisfies Harness
