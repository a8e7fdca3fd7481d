import { defineConfig } from '@pulse-compute/pulse'
import chosen from '../chosen.json'
import { ORIGIN } from '../origin.js'

// All the apps share this config. In each copy of the project, chosen.json names one of them.
export default defineConfig(() => ({
  pulse: { defaultProfile: 'standalone', ...chosen.pulse },
  standalone: { ...chosen.profile, host: 'standalone' },
  'node-native': { ...chosen.profile, host: 'node', outDir: 'dist-node-native' },
  'node-javascript': { ...chosen.profile, host: 'node', target: 'javascript', outDir: 'dist-node-javascript' },
  'fastly-native': {
    ...chosen.profile,
    host: 'fastly',
    outDir: 'dist-fastly-native',
    fastly: { bindings: { backends: { [ORIGIN]: 'origin' }, kv: { data: 'data' } } },
  },
}))
