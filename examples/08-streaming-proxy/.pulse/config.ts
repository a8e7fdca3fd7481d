import { defineConfig } from '@pulse-compute/pulse'
import { origin } from '../tests/origin.js'

const shared = {
  origins: ['https://files.example.test'],
  dev: { fetches: origin, networkFetch: false },
}
const fastly = { bindings: { backends: { 'https://files.example.test': 'files' } } }

export default defineConfig(() => ({
  pulse: { defaultProfile: 'local', tests: 'tests/pulse.harness.ts' },
  local: { ...shared, host: 'standalone', target: 'native' },
  node: { ...shared, host: 'node', target: 'native', outDir: 'dist-node' },
  'node-js': { ...shared, host: 'node', target: 'javascript', outDir: 'dist-node-js' },
  fastly: { ...shared, host: 'fastly', target: 'native', outDir: 'dist-fastly', fastly },
  'fastly-js': { ...shared, host: 'fastly', target: 'javascript', outDir: 'dist-fastly-js', fastly },
}))
