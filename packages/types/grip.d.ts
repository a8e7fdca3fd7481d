declare module '@pulse-compute/grip' {
  import type {
    Effect,
    OpaqueResponse,
    PulseContext,
    PulseRequest,
    PulseResponse,
    ResponseOptions,
  } from '@pulse-compute/runtime'

  /** A channel is not empty, and holds no comma, semicolon, double quote, control character or outer space. */
  export type Channels =
    { channel: string; channels?: readonly string[] } | { channel?: string; channels: readonly string[] }

  export type SubscribeOptions = Channels & {
    /** 'stream' (the default) keeps sending. 'response' is a long poll, which the first broadcast answers. */
    mode?: 'stream' | 'response' | undefined
    /** How long a long poll waits before the proxy sends the response as it is. Rounded up to seconds. */
    timeoutMs?: number | undefined
  }

  /** A `status` other than 200 refuses the connection. With 200, `body` is the first message to the client. */
  export type HandoffOptions = Channels & ResponseOptions & { body?: string | null | undefined }

  export interface Broadcast {
    channel: string
    /** Anything but a string is sent as JSON. */
    data: unknown
    /** The name of the server-sent event. */
    event?: string | undefined
    /** The event's id. A proxy drops a message that repeats one on its channel within a minute. */
    id?: string | number | undefined
  }

  export interface BroadcastResult {
    /** Whether `status`, that of the proxy's reply, is from 200 to 299. */
    readonly accepted: boolean
    readonly status: number
    /** The id in the reply, or else the one that was sent. */
    readonly messageId?: string
  }

  /** Whether the request is a WebSocket's upgrade, or a batch of its events from a proxy. */
  export function isWebSocket(request: PulseRequest): boolean

  /**
   * Tells the proxy to hold a response open, subscribed to channels. It also takes `new Response(body, init)`.
   *
   * @example
   * const stream = ctx.response({ headers: { 'content-type': 'text/event-stream' } })
   * return grip.subscribe(stream, { channel: 'news', mode: 'stream' })
   */
  export function subscribe(
    response: PulseResponse | OpaqueResponse | { readonly status: number; arrayBuffer(): unknown },
    options: SubscribeOptions,
  ): PulseResponse

  /**
   * Accepts a WebSocket, and subscribes it to channels.
   *
   * @example
   * if (grip.isWebSocket(ctx.req)) return grip.handoff({ channel: 'news' })
   */
  export function handoff(options: HandoffOptions): PulseResponse

  /**
   * Sends a message to every stream, long poll and WebSocket on a channel.
   *
   * @example
   * await grip.broadcast(ctx, { channel: 'news', event: 'story', data: { title } })
   */
  export function broadcast(ctx: PulseContext, message: Broadcast): Effect<BroadcastResult>

  export const grip: {
    readonly isWebSocket: typeof isWebSocket
    readonly subscribe: typeof subscribe
    readonly handoff: typeof handoff
    readonly broadcast: typeof broadcast
  }
}
