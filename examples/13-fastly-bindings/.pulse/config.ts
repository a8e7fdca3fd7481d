import { defineConfig } from '@pulse-compute/pulse'
import { world } from '../tests/world.js'

const grip = {
  publishEndpoint: 'https://api.fastly.com/service/SERVICE_ID/publish/',
  authentication: { scheme: 'bearer', secretRef: 'FASTLY_API_TOKEN' },
} as const
const shared = { assets: { site: { dir: 'public' } }, dev: { ...world, networkFetch: false } }
const fastly = {
  build: { name: 'stock-desk', description: 'Stock levels, with notes and live updates' },
  bindings: {
    configStore: 'stock_config',
    secretStore: 'stock_secrets',
    // Without `site` here, that folder would be embedded in the module.
    kv: { notes: 'stock_notes', site: 'stock_files' },
    backends: { 'https://warehouse.example.test': 'warehouse' },
    logEndpoint: 'stock_events',
    grip: { ...grip, publishBackend: 'fastly_api', fanoutBackend: 'self' },
  },
}

export default defineConfig(() => ({
  pulse: { defaultProfile: 'fastly', tests: 'tests/pulse.harness.ts' },
  local: { ...shared, host: 'standalone', target: 'native', grip },
  node: { ...shared, host: 'node', target: 'native', outDir: 'dist-node', grip },
  'node-js': { ...shared, host: 'node', target: 'javascript', outDir: 'dist-node-js', grip },
  fastly: { ...shared, host: 'fastly', target: 'native', outDir: 'dist-fastly', fastly },
  'fastly-js': { ...shared, host: 'fastly', target: 'javascript', outDir: 'dist-fastly-js', fastly },
}))
