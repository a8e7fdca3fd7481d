import type { Harness } from '@pulse-compute/pulse'

export default {
  cases: [
    { name: 'is up', request: { path: '/' }, expect: { json: { ok: true } } },
    { name: 'greets by name', request: { path: '/hello/Ada' }, expect: { json: { message: 'Hello, Ada!' } } },
    {
      name: 'takes the greeting from config',
      request: { path: '/hello/Ada' },
      config: { GREETING: 'Hej' },
      expect: { json: { message: 'Hej, Ada!' } },
    },
  ],
} satisfies Harness
