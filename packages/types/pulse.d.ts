declare module '@pulse-compute/pulse' {
  import { Router } from '@pulse-compute/runtime'

  export * from '@pulse-compute/runtime'

  /**
   * An application: the router that the entry exports.
   *
   * @example
   * const app = new Pulse({ auto: true })
   * app.get('/hello/:name', async (ctx) => ctx.json({ hello: ctx.param('name') }))
   * export default app
   */
  export class Pulse extends Router {
    /** With `auto`, settings come from `.pulse/config.ts`. */
    constructor(options?: { auto?: boolean })
  }
}
