import { assets } from '@pulse-compute/assets'
import { grip } from '@pulse-compute/grip'
import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

// Escaped, any room's name makes a valid channel.
const channelOf = (room: string) => `room:${encodeURIComponent(room)}`

app.get('/', async (ctx) => assets.lookup(ctx, 'site', '/'))

// The app answers at once. The proxy in front of it keeps the connection.
app.all('/rooms/:room/events', async (ctx) => {
  const channel = channelOf(ctx.param('room'))
  if (grip.isWebSocket(ctx.req)) return grip.handoff({ channel })
  const stream = ctx.response({ headers: { 'content-type': 'text/event-stream' }, body: ': joined\n\n' })
  return grip.subscribe(stream, { channel, mode: 'stream' })
})

// A long poll gets the next message, or this response after five seconds.
app.get('/rooms/:room/next', async (ctx) =>
  grip.subscribe(ctx.json(null), { channel: channelOf(ctx.param('room')), mode: 'response', timeoutMs: 5000 }),
)

app.post('/rooms/:room/messages', async (ctx) => {
  const text = (await ctx.req.text()).trim()
  if (text === '' || text.length > 500) return ctx.text('A message has 1 to 500 characters.', { status: 400 })
  const sent = await grip.broadcast(ctx, { channel: channelOf(ctx.param('room')), event: 'said', data: { text } })
  return ctx.response({ status: sent.accepted ? 204 : 502 })
})

export default app
