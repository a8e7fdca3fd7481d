// What `node:http` leaves to its user of RFC 9112. internal/host/request_head.go is the same for `pulse serve`.

import type { IncomingMessage } from 'node:http'

/** What a request asks for. The engine checks the host. */
export interface Destination {
  host: string
  /** The path and query. */
  target: string
}

const absoluteForm = /^[a-z][a-z\d+.-]*:\/\/([^/?#]*)\/?/i

/** Gives `undefined` for a head that is to be refused. */
export function destinationOf(request: IncomingMessage): Destination | undefined {
  const lines = request.rawHeaders
  let host: string | undefined
  let type: string | undefined
  for (let at = 0; at < lines.length; at += 2) {
    const name = lines[at]
    const value = lines[at + 1]
    if (isNamed(name, 'Host', 'host')) {
      if (host !== undefined) return undefined
      host = value
    } else if (isNamed(name, 'Content-Type', 'content-type')) {
      if (type !== undefined && type !== value) return undefined
      type = value
    } else if (isNamed(name, 'Transfer-Encoding', 'transfer-encoding') && value.toLowerCase() !== 'chunked') {
      return undefined
    }
  }
  const target = request.url as string
  if (target[0] === '/') return { host: host ?? listenerOf(request), target }
  if (target === '*' && request.method === 'OPTIONS') return { host: host ?? listenerOf(request), target: '/' }
  // An absolute target overrides the Host header (3.2.2).
  const found = absoluteForm.exec(target)
  return found ? { host: found[1], target: `/${target.slice(found[0].length)}` } : undefined
}

function isNamed(name: string, usual: string, lowerCase: string): boolean {
  return name.length === usual.length && (name === usual || name.toLowerCase() === lowerCase)
}

/** Stands in for the Host header that HTTP/1.0 may leave out. */
function listenerOf({ socket: { localAddress = 'localhost', localPort = 80 } }: IncomingMessage): string {
  return `${localAddress.includes(':') ? `[${localAddress}]` : localAddress}:${localPort}`
}
