import { defineConfig } from '@pulse-compute/pulse'
import { data } from '../tests/data.js'

const origins = ['http://echo.test', 'http://echo.test:8080', 'http://origin.test']
const assets = { site: { dir: 'public' } }
const grip = {
  publishEndpoint: 'http://origin.test/publish/',
  authentication: { scheme: 'bearer', secretRef: 'FIRST' },
} as const
const shared = { assets, grip, origins, limits: { bodyBytes: 8192 }, schemas: { maxBytes: 4096 }, dev: data }
const backends = Object.fromEntries(origins.map((origin, index) => [origin, `origin_${index}`]))
const fastly = { bindings: { grip, backends, kv: { notes: 'notes_store', default: 'default_store' } } }

export default defineConfig(() => ({
  pulse: { defaultProfile: 'standalone-native', schema: 'src/registry.ts', tests: 'tests/harness.ts', strict: false },
  'standalone-native': { ...shared, host: 'standalone', target: 'native' },
  'node-native': { ...shared, host: 'node', target: 'native' },
  'node-javascript': { ...shared, host: 'node', target: 'javascript' },
  'fastly-native': { ...shared, host: 'fastly', target: 'native', fastly },
  'fastly-javascript': { ...shared, host: 'fastly', target: 'javascript', fastly },
}))
