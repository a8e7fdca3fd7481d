import type { Harness } from '@pulse-compute/pulse'
import { world } from './world.js'

const request = { path: '/weather/Oslo' }

export default {
  cases: [
    {
      name: 'uses the configured units',
      request,
      ...world,
      expect: { json: { city: 'Oslo', temperature: 41, units: 'imperial' } },
    },
    {
      name: 'has a default for unset config',
      request,
      ...world,
      config: {},
      expect: { json: { city: 'Oslo', temperature: 5, units: 'metric' } },
    },
    {
      name: 'fails closed without the secret',
      request,
      ...world,
      secrets: {},
      expect: { status: 500, error: { code: 'PULSE_SECRET_MISSING' } },
    },
    {
      name: 'keeps a refusal from the client',
      request,
      secrets: world.secrets,
      fetches: {
        'https://weather.example.test/now?city=Oslo&units=metric': { status: 401, text: 'not-a-real-key has expired' },
      },
      expect: { status: 502, text: 'No forecast right now' },
    },
  ],
} satisfies Harness
