import { hasControl } from '../ascii/ascii.ts'

const longestKey = 1024

/** The path in a store that a key names, or '' for a key that is never served. */
export function publicPath(key: string): string {
  let path = key.startsWith('/') ? key : `/${key}`
  if (path.endsWith('/')) path += 'index.html'
  if (path.length > longestKey || path.includes('//') || path.includes('\\') || hasControl(path)) return ''
  for (let at = path.indexOf('/.'); at >= 0; at = path.indexOf('/.', at + 1)) {
    if (!`${path}/`.startsWith('/.well-known/', at)) return ''
  }
  return path.slice(1)
}
