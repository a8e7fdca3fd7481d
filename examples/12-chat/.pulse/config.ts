import { defineConfig } from '@pulse-compute/pulse'

const assets = { site: { dir: 'public' } }
// Pushpin takes broadcasts on this port.
const shared = { assets, grip: { publishEndpoint: 'http://127.0.0.1:5561/publish/' } }
const fanout = {
  fanoutBackend: 'self',
  publishEndpoint: 'https://api.fastly.com/service/SERVICE_ID/publish/',
  publishBackend: 'fastly_api',
  authentication: { scheme: 'bearer', secretRef: 'FASTLY_API_TOKEN' },
} as const
const edge = { assets, fastly: { bindings: { grip: fanout } } }

export default defineConfig(() => ({
  pulse: { defaultProfile: 'local', tests: 'tests/pulse.harness.ts' },
  local: { ...shared, host: 'standalone', target: 'native' },
  node: { ...shared, host: 'node', target: 'native', outDir: 'dist-node' },
  'node-js': { ...shared, host: 'node', target: 'javascript', outDir: 'dist-node-js' },
  fastly: { ...edge, host: 'fastly', target: 'native', outDir: 'dist-fastly' },
  'fastly-js': { ...edge, host: 'fastly', target: 'javascript', outDir: 'dist-fastly-js' },
}))
