// Runs a `node` build under `pulse dev` and `pulse test`.

import { localServices, type ServiceSource } from '../node/listener.ts'
import { runChild } from './child.ts'
import { BridgedServices } from './services.ts'

runChild(() => {
  const source: ServiceSource = (request) => new BridgedServices(request)
  Object.assign(globalThis, { [localServices]: source })
  return require('./server.cjs')
})
