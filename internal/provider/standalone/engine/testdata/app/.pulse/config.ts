import { defineConfig } from '@pulse-compute/pulse'

export default defineConfig(() => ({ local: {} }))
