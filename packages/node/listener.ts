import type { IncomingMessage, RequestListener } from 'node:http'
import type { Engine } from '../runtime/host.ts'
import { textType } from '../runtime/wire.ts'
import type { Assets } from './assets.ts'
import { NodeExchange, refuse, type Services } from './exchange.ts'
import type { InFlight } from './in-flight.ts'
import { destinationOf } from './request-head.ts'

/** Past this many requests that are being worked on or streamed, new ones get a quick 503. */
const maxInFlight = 10_000

const closing = { 'content-type': textType, connection: 'close' }

export type ServiceSource = (request: IncomingMessage) => Services

/** `pulse dev` and `pulse test` put a `ServiceSource` under this global key before they load a server. */
export const localServices = Symbol.for('pulse.localServices')

export function createListener(
  engine: Engine,
  servicesFor: ServiceSource,
  inFlight: InFlight,
  assets?: Assets,
): RequestListener {
  return (request, response) => {
    const services = servicesFor(request)
    const destination = destinationOf(request)
    if (!destination) return void response.writeHead(400, closing).end('Bad Request')
    const exchange = new NodeExchange(request, response, destination, services, inFlight, assets)
    try {
      if (inFlight.count > maxInFlight) refuse(exchange, 503, 'too many requests are in flight')
      else engine(exchange)
    } catch (error) {
      refuse(exchange, 500, `${error}`)
    }
  }
}
