import type { Harness } from '@pulse-compute/pulse'

const secrets = { WEBHOOK_SECRET: 'not-a-real-secret' }
const body = '{"id":"evt_1","type":"invoice.paid","data":{"cents":1200}}'
// printf %s "$body" | openssl dgst -sha256 -hmac not-a-real-secret
const headers = { 'x-signature': 'sha256=04d676ad970a4d0d4fd8584ca4d28dee7160d87bde2a5f8b03378b7207b66376' }
const request = { method: 'POST', path: '/webhook', headers, body }

export default {
  cases: [
    { name: 'accepts a signed event', request, secrets, expect: { status: 202, text: 'Received' } },
    { name: 'drops a repeat', request, secrets, kv: { events: { evt_1: {} } }, expect: { text: 'Already received' } },
    {
      name: 'refuses a changed body',
      request: { ...request, body: body.replace('1200', '9900') },
      secrets,
      expect: { status: 401 },
    },
    { name: 'refuses an unsigned event', request: { ...request, headers: {} }, secrets, expect: { status: 401 } },
    {
      name: 'accepts nothing while the secret is unset',
      request,
      expect: { status: 500, error: { code: 'PULSE_SECRET_MISSING' } },
    },
  ],
} satisfies Harness
