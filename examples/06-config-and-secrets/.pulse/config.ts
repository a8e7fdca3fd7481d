import { defineConfig } from '@pulse-compute/pulse'
import { world } from '../tests/world.js'

const shared = {
  origins: ['https://weather.example.test'],
  dev: { ...world, networkFetch: false },
}
const fastly = { bindings: { backends: { 'https://weather.example.test': 'weather' } } }

export default defineConfig(() => ({
  pulse: { defaultProfile: 'local', tests: 'tests/pulse.harness.ts' },
  local: { ...shared, host: 'standalone', target: 'native' },
  node: { ...shared, host: 'node', target: 'native', outDir: 'dist-node' },
  'node-js': { ...shared, host: 'node', target: 'javascript', outDir: 'dist-node-js' },
  fastly: { ...shared, host: 'fastly', target: 'native', outDir: 'dist-fastly', fastly },
  'fastly-js': { ...shared, host: 'fastly', target: 'javascript', outDir: 'dist-fastly-js', fastly },
}))
