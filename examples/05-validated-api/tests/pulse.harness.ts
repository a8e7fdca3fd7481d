import type { Harness } from '@pulse-compute/pulse'

const booking = { guest: { name: 'Ada', email: 'ada@example.test' }, seats: 6, area: 'terrace' }
const post = (body: unknown) => ({ method: 'POST', path: '/bookings', body })

export default {
  cases: [
    {
      name: 'books, and drops what the schemas do not declare',
      request: post({ ...booking, vip: true }),
      expect: { status: 201, json: { guest: { name: 'Ada' }, seats: 6, area: 'terrace', tables: 2 } },
    },
    {
      name: 'refuses too many seats',
      request: post({ ...booking, seats: 40 }),
      expect: { status: 400, error: { code: 'PULSE_SCHEMA_DECODE', message: 'seats' } },
    },
    {
      name: 'names the path of a nested mistake',
      request: post({ ...booking, guest: { name: 'Ada', email: 'ada' } }),
      expect: { status: 400, error: { name: 'SchemaDecodeError', message: /guest\.email/ } },
    },
    {
      name: 'refuses broken JSON',
      request: post('{"seats"'),
      expect: { status: 400, error: { code: 'PULSE_SCHEMA_JSON_MALFORMED' } },
    },
    {
      name: 'refuses a form',
      request: { ...post('seats=6'), headers: { 'content-type': 'application/x-www-form-urlencoded' } },
      expect: { status: 415 },
    },
  ],
} satisfies Harness
