// `server.cjs` of the native target.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import settings from 'pulse:settings'
import { nativeEngine } from './native.ts'
import { launch } from './server.ts'

export = launch(require.main === module, settings, () =>
  nativeEngine(readFileSync(join(__dirname, 'canonical-native.wasm'))),
)
