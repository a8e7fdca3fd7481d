import { defineConfig } from '@pulse-compute/pulse'

export default defineConfig(() => ({
  pulse: { entry: 'index.ts' },
  local: { host: 'standalone', target: 'native', outDir: 'dist' },
}))
