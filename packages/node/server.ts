import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import assetFolders from 'pulse:asset-folders'
import type { Engine } from '../runtime/host.ts'
import type { Settings } from '../runtime/settings.ts'
import { Assets } from './assets.ts'
import { deployedServices } from './environment.ts'
import { InFlight, timerDelay } from './in-flight.ts'
import { RedisStorage } from './kv-redis.ts'
import { createListener, localServices, type ServiceSource } from './listener.ts'
import { writeLog } from './log.ts'
import { reuseReplyBuffers } from './reply-buffer.ts'

const oldestNode = 20
/** Longer than the 60 s of common load balancers. */
const idleMs = 75_000
const headMs = 30_000
/** How long streams may run on after the last handler's time is up. */
const drainMarginMs = 5000
const noTunnel = 'HTTP/1.1 400 Bad Request\r\nconnection: close\r\n\r\n'

type Exported = RequestListener & { listener: RequestListener }

/** Makes what `server.cjs` exports. When that file is the program, this also starts to listen. */
export function launch(isProgram: boolean, settings: Settings, load: () => Engine): Exported {
  try {
    if (Number.parseInt(process.versions.node, 10) < oldestNode) {
      throw new Error(`this app needs Node ${oldestNode} or later, and this is ${process.version}`)
    }
    const inFlight = new InFlight()
    const local = (globalThis as { [localServices]?: ServiceSource })[localServices]
    const services = local ? undefined : deployedServices(settings)
    const listener = createListener(
      load(),
      services ? () => services : (local as ServiceSource),
      inFlight,
      new Assets(assetFolders),
    )
    const checked = services?.kv instanceof RedisStorage ? services.kv.check() : Promise.resolve()
    if (isProgram) checked.then(() => serve(listener, settings.durationMs, inFlight)).catch(failToStart)
    else checked.catch((error: Error) => writeLog(1, error.message))
    return Object.assign(listener, { listener })
  } catch (error) {
    if (isProgram) failToStart(error)
    throw error
  }
}

function failToStart(error: unknown): never {
  const { message = error, stack = '' } = error as Partial<Error>
  console.error('The server cannot start:', stack.includes('app:///') ? error : message)
  process.exit(4)
}

function serve(listener: RequestListener, durationMs: number, inFlight: InFlight): void {
  const host = process.env.HOST || '127.0.0.1'
  const port = process.env.PORT || '8787'
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error('PORT must be a number from 0 to 65535')

  reuseReplyBuffers()
  // One idle timer for each connection costs less than Node's keep-alive timer for each request.
  const server = createServer({ keepAliveTimeout: 0, headersTimeout: headMs, requestTimeout: 0 }, listener)
  // Node would silently drop the lines past 1,000. The size of a head is still bounded.
  server.maxHeadersCount = 0
  // Left to itself, Node would answer an unknown expectation with 417, and a tunnel with nothing.
  server.on('checkExpectation', listener)
  server.on('connect', (_, socket) => socket.on('error', () => {}).end(noTunnel, () => socket.destroy()))
  server.timeout = timerDelay(Math.max(idleMs, durationMs + drainMarginMs))
  server.on('error', (error) => (server.listening ? writeLog(1, error.message) : failToStart(error)))
  server.listen({ host, port: Number(port), backlog: 4096 }, () => {
    const bound = server.address() as AddressInfo
    writeLog(3, `listening on http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`)
  })
  // A promise that one request drops must not end all the others.
  process.on('unhandledRejection', (reason) => {
    writeLog(1, `a promise was rejected and never awaited (${reason instanceof Error ? reason.name : typeof reason})`)
  })
  const stop = () => drain(server, durationMs + drainMarginMs, inFlight)
  process.on('SIGTERM', stop).on('SIGINT', stop)
}

/** Stops listening, and exits when the requests in flight have ended. A second signal exits at once. */
function drain(server: Server, patienceMs: number, inFlight: InFlight): void {
  if (inFlight.draining) process.exit(1)
  inFlight.draining = true
  let closed = false
  server.close(() => {
    closed = true
  })
  const giveUpAt = Date.now() + patienceMs
  setInterval(() => {
    server.closeIdleConnections()
    if ((closed && inFlight.count === 0) || Date.now() > giveUpAt) process.exit(0)
  }, 20)
}
