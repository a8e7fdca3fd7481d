import type { Harness } from '@pulse-compute/pulse'

export default {
  cases: [
    {
      name: 'turns YAML into JSON',
      request: { method: 'POST', path: '/to-json', body: 'name: Zoë\ntags: [a, b]\n' },
      expect: { json: { name: 'Zoë', tags: ['a', 'b'] } },
    },
    {
      name: 'turns JSON into YAML',
      request: { method: 'POST', path: '/to-yaml', body: { tags: ['a'] } },
      expect: { text: 'tags:\n  - a\n', headers: { 'content-type': 'application/yaml' } },
    },
    {
      name: 'refuses broken YAML',
      request: { method: 'POST', path: '/to-json', body: 'a: 1\na: 2\n' },
      expect: { status: 400, json: { error: 'DUPLICATE_KEY' } },
    },
  ],
} satisfies Harness
