declare module '@pulse-compute/runtime' {
  const transfer: unique symbol

  /** What `next()` gives. Return it at once: the handler does not run again. */
  export interface Transfer {
    readonly [transfer]: true
  }

  /** `return next()` runs the next entry, and `return next(error)` the next error handler. */
  export type Next = (error?: unknown) => Transfer

  /** What a handler returns: a response, a fetched response to stream through, or `next()`. */
  export type HandlerResult = PulseResponse | FetchResponse | OpaqueResponse | Transfer

  /**
   * A route handler or middleware.
   *
   * @example
   * const requireKey: Handler = async (ctx, next) =>
   *   ctx.req.header('x-key') ? next() : ctx.text('No key', { status: 401 })
   */
  export type Handler<Context = PulseContext> = (ctx: Context, next: Next) => HandlerResult | Promise<HandlerResult>

  /** A handler that reads the parameters of `Path`, such as `RouteHandler<'/users/:id'>`. */
  export type RouteHandler<Path extends string = string> = Handler<RouteContext<Path, never>>

  /** Runs after a throw or `next(error)`. `return next()` goes back to the normal entries. */
  export type ErrorHandler = (error: unknown, ctx: PulseContext, next: Next) => HandlerResult | Promise<HandlerResult>

  /** The parameter names of a pattern: `'id' | 'tag'` for `'/users/:id/tags/:tag'`. */
  export type ParamNames<Path extends string> = Path extends `${string}/:${infer Rest}`
    ? Rest extends `${infer Name}/${infer Tail}`
      ? Name | ParamNames<`/${Tail}`>
      : Rest
    : never

  type RouteContext<Path extends string, Mounted extends string> = string extends Path
    ? PulseContext
    : PulseRouteContext<ParamNames<Path> | Mounted>

  type RouteHandlers<Path extends string, Mounted extends string> = [
    Handler<RouteContext<Path, Mounted>>,
    ...Handler<RouteContext<Path, Mounted>>[],
  ]

  /**
   * Routes, middleware and error handlers, which run in the order of registration. `Mounted` names
   * the parameters of the path that the router is mounted at.
   *
   * @example
   * const users = new Router<'team'>()
   * users.get('/:id', async (ctx) => ctx.json([ctx.param('team'), ctx.param('id')]))
   * app.mount('/teams/:team/users', users)
   */
  export class Router<Mounted extends string = never> {
    /** Also answers HEAD, unless a HEAD route matches the path. */
    get<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    head<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    post<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    put<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    patch<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    delete<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    options<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    /** Answers every method. */
    all<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    /** Middleware for every request that reaches this router. */
    use(...handlers: [Handler, ...Handler[]]): this
    /** Middleware for `path` and everything under it. */
    use<Path extends string>(path: Path, ...handlers: RouteHandlers<Path, Mounted>): this
    /** Runs the entries of `router` here, for `path` and everything under it. */
    mount(path: string, router: Router<string>): this
    /** Handles failures of the entries registered before it. */
    error(handler: ErrorHandler): this
  }
}
