// Runs a Fastly JavaScript closure under `pulse dev` and `pulse test`.

import type { IncomingMessage } from 'node:http'
import bindings from 'pulse:fastly-bindings'
import { InFlight } from '../node/in-flight.ts'
import { createListener } from '../node/listener.ts'
import { runChild } from './child.ts'
import { readAssetFiles } from './fastly-modules.ts'
import { type Closure, runClosure, runModuleCode } from './fastly-sandbox.ts'
import { BridgedServices } from './services.ts'

runChild(() => {
  const closure: Closure = require('./closure.cjs')
  readAssetFiles(bindings)
  runModuleCode(closure, bindings)
  const inFlight = new InFlight()
  return (request: IncomingMessage, response) => {
    const services = new BridgedServices(request, 1000)
    const listener = createListener(
      (exchange) => runClosure(closure, bindings, exchange, services),
      () => services,
      inFlight,
    )
    listener(request, response)
  }
})
