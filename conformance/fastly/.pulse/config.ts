import { defineConfig } from '@pulse-compute/pulse'
import { data } from '../tests/data.js'

const shared = {
  host: 'fastly',
  limits: { bodyBytes: 100_000, durationMs: 1500, memoryBytes: 8_000_000, steps: 5_000_000 },
  assets: { embedded: { dir: 'public' }, uploaded: { dir: 'public' } },
  dev: data,
} as const
const bindings = {
  backends: { 'https://origin.test': 'origin' },
  kv: { notes: 'notes_store', pages: 'pages_store', uploaded: 'files_store' },
  logEndpoint: 'events',
  grip: { fanoutBackend: 'self' },
}

export default defineConfig(() => ({
  pulse: { defaultProfile: 'fastly', tests: 'tests/harness.ts' },
  fastly: { ...shared, fastly: { bindings } },
  dynamic: { ...shared, fastly: { bindings: { ...bindings, dynamicBackends: true } } },
}))
