import { defineConfig } from '@pulse-compute/pulse'

export default defineConfig(() => ({
  local: {
    limits: { steps: 5_000_000, memoryBytes: 4_000_000 },
    dev: {
      config: { REGION: 'north' },
      secrets: { TOKEN: 's3cret' },
      fetches: {
        'https://origin.test/text': { status: 201, text: 'fetched' },
        'https://origin.test/timeout': { kind: 'timeout' },
        'https://origin.test/slow': { delayMs: 60_000 },
      },
    },
  },
}))
