import type { Harness } from '@pulse-compute/pulse'
import { origins } from './origins.js'

const summary = { id: 123, name: 'Ada', score: 42, enabled: true }

export default {
  cases: [
    {
      name: 'one fetch',
      request: { path: '/user' },
      fetches: origins,
      expect: { json: { found: true, user: { id: 123, name: 'Ada' } } },
    },
    { name: 'three awaits in a row', request: { path: '/user-summary' }, fetches: origins, expect: { json: summary } },
    {
      name: 'three fetches in parallel',
      request: { path: '/user-summary-parallel' },
      fetches: origins,
      expect: { json: summary },
    },
    {
      name: 'the first failure in source order wins',
      request: { path: '/user-summary-parallel' },
      fetches: {
        ...origins,
        'https://stats.example.test/users/123': { kind: 'timeout' },
        'https://flags.example.test/users/123': { kind: 'network-error' },
      },
      expect: { status: 504, error: 'FetchTimeoutError' },
    },
  ],
} satisfies Harness
