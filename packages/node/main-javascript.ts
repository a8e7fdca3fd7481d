// `server.cjs` of the JavaScript target.

import settings from 'pulse:settings'
import { launch } from './server.ts'

export = launch(require.main === module, settings, () => {
  // Both must be set before the app loads, which is why it has a file of its own.
  process.env.TZ = 'UTC'
  process.setSourceMapsEnabled(true)
  return (require('./app.cjs') as typeof import('./app.ts')).engine
})
