import { defineConfig } from '@pulse-compute/pulse'

export default defineConfig(() => ({
  pulse: { defaultProfile: 'node-js', tests: 'tests/pulse.harness.ts' },
  'node-js': { host: 'node', target: 'javascript', outDir: 'dist-node-js' },
  'fastly-js': { host: 'fastly', target: 'javascript', outDir: 'dist-fastly-js' },
}))
