import { defineConfig } from '@pulse-compute/pulse'

// Every key but `pulse` is a profile. Choose one with --profile.
export default defineConfig(() => ({
  pulse: { defaultProfile: 'local', entry: 'src/index.ts', tests: 'tests/pulse.harness.ts' },
  local: { host: 'standalone', target: 'native', outDir: 'dist' },
  node: { host: 'node', target: 'native', outDir: 'dist-node' },
  fastly: { host: 'fastly', target: 'native', outDir: 'dist-fastly', fastly: { build: { name: 'starter-name' } } },
}))
