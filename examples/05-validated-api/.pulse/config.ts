import { defineConfig } from '@pulse-compute/pulse'

export default defineConfig(() => ({
  pulse: { defaultProfile: 'local', schema: 'src/schemas.ts', tests: 'tests/pulse.harness.ts' },
  local: { host: 'standalone', target: 'native' },
  node: { host: 'node', target: 'native', outDir: 'dist-node' },
  'node-js': { host: 'node', target: 'javascript', outDir: 'dist-node-js' },
  fastly: { host: 'fastly', target: 'native', outDir: 'dist-fastly' },
  'fastly-js': { host: 'fastly', target: 'javascript', outDir: 'dist-fastly-js' },
}))
