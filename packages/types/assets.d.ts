declare module '@pulse-compute/assets' {
  import type {
    Effect,
    HeaderList,
    OpaqueResponse,
    PulseContext,
    PulseResponse,
    ResponseOptions,
  } from '@pulse-compute/runtime'

  export interface LookupOptions {
    /** 'GET' (the default), or 'HEAD' for no body. Any other method gives a 405. */
    method?: string | undefined
    /** Headers for a hit. `If-None-Match`, `If-Range` and `Range` among them replace the request's. */
    headers?: HeaderList | undefined
    /** The `Cache-Control` of a hit. */
    cacheControl?: string | undefined
  }

  /** Its `status` is 200, 206, 304 or 416 for a hit, and 404 for a miss. */
  export type FoundAsset = OpaqueResponse

  /**
   * Finds a file in the profile's `assets` folder of that name, or else in the KV store.
   *
   * @example
   * const found = await assets.lookup(ctx, 'site', ctx.req.path, { cacheControl: 'max-age=60' })
   * return found.status === 404 ? next() : assets.respond(found)
   */
  export function lookup(ctx: PulseContext, store: string, key: string, options?: LookupOptions): Effect<FoundAsset>

  /** The response for a lookup. `headers` replace those of the same name, and `status` replaces a 200 or a 404. */
  export function respond(found: FoundAsset, options?: ResponseOptions): PulseResponse

  export const assets: { readonly lookup: typeof lookup; readonly respond: typeof respond }
}
