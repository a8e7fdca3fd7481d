import { defineConfig } from '@pulse-compute/pulse'

const shared = { assets: { site: { dir: 'public' } } }

export default defineConfig(() => ({
  pulse: { defaultProfile: 'local', tests: 'tests/pulse.harness.ts' },
  local: { ...shared, host: 'standalone', target: 'native' },
  node: { ...shared, host: 'node', target: 'native', outDir: 'dist-node' },
  'node-js': { ...shared, host: 'node', target: 'javascript', outDir: 'dist-node-js' },
  fastly: { ...shared, host: 'fastly', target: 'native', outDir: 'dist-fastly' },
  'fastly-js': { ...shared, host: 'fastly', target: 'javascript', outDir: 'dist-fastly-js' },
}))
