import { defineConfig } from '@pulse-compute/pulse'

export default defineConfig(() => ({
  standalone: { host: 'standalone', target: 'native', outDir: 'standalone' },
  node: { host: 'node', target: 'native', outDir: 'node' },
  'node-js': { host: 'node', target: 'javascript', outDir: 'node-js' },
}))
