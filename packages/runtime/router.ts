export type Handler = (...args: unknown[]) => unknown

/** A handler with the paths that it runs for, or a mounted router. */
export interface Registration {
  kind: 'route' | 'middleware' | 'error' | 'mount'
  /** Empty for any. */
  method: string
  path: string
  target: Handler | Router
  /** Its stack gives the position of a failure that has none of its own. */
  site: Error
}

export const registrations = Symbol('registrations')

/** Collects registrations, which `RouteTable` flattens once the module code has run. */
export class Router {
  readonly [registrations]: Registration[] = []

  get(path: string, ...handlers: Handler[]): this {
    return this.#add('route', 'GET', path, handlers)
  }

  head(path: string, ...handlers: Handler[]): this {
    return this.#add('route', 'HEAD', path, handlers)
  }

  post(path: string, ...handlers: Handler[]): this {
    return this.#add('route', 'POST', path, handlers)
  }

  put(path: string, ...handlers: Handler[]): this {
    return this.#add('route', 'PUT', path, handlers)
  }

  patch(path: string, ...handlers: Handler[]): this {
    return this.#add('route', 'PATCH', path, handlers)
  }

  delete(path: string, ...handlers: Handler[]): this {
    return this.#add('route', 'DELETE', path, handlers)
  }

  options(path: string, ...handlers: Handler[]): this {
    return this.#add('route', 'OPTIONS', path, handlers)
  }

  all(path: string, ...handlers: Handler[]): this {
    return this.#add('route', '', path, handlers)
  }

  use(first: string | Handler, ...handlers: Handler[]): this {
    if (typeof first === 'string') return this.#add('middleware', '', first, handlers)
    return this.#add('middleware', '', '/', [first, ...handlers])
  }

  mount(path: string, router: Router): this {
    return this.#add('mount', '', path, [router])
  }

  error(...handlers: Handler[]): this {
    return this.#add('error', '', '/', handlers)
  }

  #add(kind: Registration['kind'], method: string, path: string, targets: (Handler | Router)[]): this {
    if (kind !== 'mount' && targets.some((target) => typeof target !== 'function')) {
      throw new TypeError('A handler must be a function')
    }
    const site = new Error()
    for (const target of targets) this[registrations].push({ kind, method, path, target, site })
    return this
  }
}
