// The Node process that `pulse dev` and `pulse test` start.

import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { inspect } from 'node:util'
import { Worker } from 'node:worker_threads'
import { call, maxEnvelopeBytes } from './services.ts'

/** Loads the app, serves it on a free loopback port, and tells `pulse` how that went. */
export function runChild(load: () => RequestListener): void {
  new Worker(`(${endWithParent})()`, { eval: true })
  const id = `${process.env.PULSE_BRIDGE_START}`
  process.setSourceMapsEnabled(true)
  process.on('unhandledRejection', (reason) => {
    console.error(
      `A promise was rejected and never awaited (${reason instanceof Error ? reason.name : typeof reason}).`,
    )
  })
  // Ctrl-C reaches the whole process group, but `pulse` still has requests to finish.
  process.on('SIGINT', () => {})
  let listener: RequestListener
  try {
    listener = load()
  } catch (error) {
    call(id, 'started', { failure: describe(error) })
    return
  }
  const options = { keepAliveTimeout: 0, requestTimeout: 0, maxHeaderSize: maxEnvelopeBytes }
  const server = createServer(options, (request, response) => {
    response.sendDate = false
    listener(request, response)
  })
  server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () => {
    call(id, 'started', { port: (server.address() as AddressInfo).port })
  })
}

/** The error and those frames of its stack that are in the project. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return inspect(error)
  const frames = `${error.stack}`.split('\n').filter((line) => /^ +at .*app:\/\/\/(?!pulse:)/.test(line))
  return [`${error}`, ...frames].join('\n').replaceAll('app:///', '')
}

/** `pulse` holds stdin open for as long as it lives. A thread watches it, since the app may be stuck in a loop. */
function endWithParent(): void {
  const net: typeof import('node:net') = require('node:net')
  const end = () => process.kill(process.pid, 'SIGKILL')
  new net.Socket({ fd: 0, writable: false }).on('error', end).on('close', end).resume()
}
