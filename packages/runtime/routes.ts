import { type Handler, type Registration, Router, registrations } from './router.ts'
import { decodeSegment, splitPath } from './target.ts'

/** One handler in the app's flat order. */
export interface Entry {
  index: number
  kind: Registration['kind']
  method: string
  handler: Handler
  /** The parameter name of each segment, or empty for a literal. */
  names: string[]
  site: Error | undefined
}

/** The entries that cover a path, in order, whatever their method. */
export interface Match {
  entries: Entry[]
  segments: string[]
}

class Node {
  readonly literals = new Map<string, Node>()
  parameter: Node | undefined
  /** Entries for this path alone. */
  readonly exact: Entry[] = []
  /** Entries for this path and all under it. */
  readonly subtree: Entry[] = []
}

/** A trie of an app's entries, so that the last route is found as quickly as the first. */
export class RouteTable {
  private readonly root = new Node()
  private readonly literalPaths = new Map<string, Match | undefined>()
  private count = 0

  constructor(app: unknown) {
    if (app instanceof Router) this.addRouter(app, [])
    else if (typeof app === 'function') this.add({ kind: 'middleware', method: '' }, app as Handler, [])
    else throw new TypeError('the entry must export a Pulse app, a Router or a handler as its default')
  }

  match(path: string): Match {
    const known = this.literalPaths.get(path)
    if (known) return known
    const segments = splitPath(path)
    if (path.includes('%')) for (let at = 0; at < segments.length; at++) segments[at] = decodeSegment(segments[at])
    const match = { entries: collect(this.root, segments, 0, none), segments }
    // Only declared paths are remembered, so requests cannot make the table grow.
    if (this.literalPaths.has(path)) this.literalPaths.set(path, match)
    return match
  }

  private addRouter(router: Router, prefix: string[]): void {
    for (const registration of router[registrations]) {
      const { kind, path, target } = registration
      const pattern = [...prefix, ...splitPath(path === '*' ? '/*' : path)]
      if (kind === 'mount') this.addRouter(target as Router, pattern.at(-1) === '*' ? pattern.slice(0, -1) : pattern)
      else this.add(registration, target as Handler, pattern)
    }
  }

  private add(
    { kind, method, site }: Pick<Entry, 'kind' | 'method'> & { site?: Error },
    handler: Handler,
    pattern: string[],
  ) {
    const wildcard = pattern.at(-1) === '*'
    const segments = wildcard ? pattern.slice(0, -1) : pattern
    const names = segments.map((segment) => (segment.startsWith(':') ? segment.slice(1) : ''))
    let node = this.root
    segments.forEach((segment, at) => {
      const label = decodeSegment(segment)
      const child = (names[at] ? node.parameter : node.literals.get(label)) ?? new Node()
      if (names[at]) node.parameter = child
      else node.literals.set(label, child)
      node = child
    })
    const entries = wildcard || kind !== 'route' ? node.subtree : node.exact
    entries.push({ index: this.count++, kind, method, handler, names, site })
    if (names.every((name) => name === '')) this.literalPaths.set(`/${segments.join('/')}`, undefined)
  }
}

const none: Entry[] = []

function collect(node: Node, segments: string[], depth: number, before: Entry[]): Entry[] {
  let found = merge(before, node.subtree)
  if (depth === segments.length) return merge(found, node.exact)
  const segment = segments[depth]
  const literal = node.literals.size > 0 ? node.literals.get(segment) : undefined
  if (literal) found = collect(literal, segments, depth + 1, found)
  return node.parameter && segment !== '' ? collect(node.parameter, segments, depth + 1, found) : found
}

function merge(a: Entry[], b: Entry[]): Entry[] {
  if (a.length === 0) return b
  if (b.length === 0) return a
  const merged: Entry[] = []
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    merged.push(j === b.length || (i < a.length && a[i].index < b[j].index) ? a[i++] : b[j++])
  }
  return merged
}
