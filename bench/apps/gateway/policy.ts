import { ORIGIN } from '../origin.js'

export interface Claims {
  sub: string
  scope: string
  exp: number
}

const SERVICES: Record<string, { path: string; scope: string }> = {
  users: { path: '/users', scope: 'users:read' },
  stats: { path: '/stats', scope: 'stats:read' },
}

/** Where a call goes, without its tracking parameters; undefined if the caller may not make it. */
export function upstream(service: string, id: string, url: string, claims: Claims) {
  const target = SERVICES[service]
  if (!target || !claims.scope.split(' ').includes(target.scope)) return undefined
  const query = new URLSearchParams()
  for (const [name, value] of new URL(url).searchParams) {
    if (!name.startsWith('utm_')) query.append(name, value)
  }
  return `${ORIGIN}${target.path}/${encodeURIComponent(id)}?${query}`
}

export function forwarded(headers: Iterable<[string, string]>, claims: Claims) {
  const kept: Record<string, string> = { 'x-user': claims.sub }
  for (const [name, value] of headers) {
    if (/^(accept|accept-language|traceparent|x-app-.*)$/.test(name)) kept[name] = value
  }
  return kept
}
