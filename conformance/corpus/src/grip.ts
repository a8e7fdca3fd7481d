import { grip as push } from '@pulse-compute/grip'
import { Router } from '@pulse-compute/runtime'
import { caught } from './caught.js'

export const grip = new Router()
grip.all('/kind', async (ctx) => ctx.json(push.isWebSocket(ctx.req)))
grip.get('/stream', async (ctx) => {
  const stream = ctx.text('hello', { headers: { 'grip-channel': 'replaced' } })
  return push.subscribe(stream, { channel: 'a', channels: ctx.req.queries('channel') })
})
grip.get('/poll', async () => {
  const nothing = new Response('nothing né', { status: 202, headers: { 'X-Poll': '1' } })
  return push.subscribe(nothing, { channels: ['a'], mode: 'response', timeoutMs: 5001 })
})
grip.get('/fetched', async (ctx) => push.subscribe(await ctx.fetch('http://origin.test/past'), { channel: 'a' }))
grip.get('/checked', async (ctx) => {
  try {
    return push.handoff({ channel: ctx.req.query('channel') ?? '' })
  } catch (error) {
    return ctx.text(caught(error))
  }
})
grip.all('/socket', async (ctx) => {
  ctx.header('x-staged', '1')
  await ctx.req.text()
  return push.handoff({ channels: ['é', 'b\\'], headers: { 'set-meta-user': 'ann' }, body: 'hi' })
})
grip.all('/plain', () => push.handoff({ channel: 'a' }))
grip.all('/refused', () => push.handoff({ channel: 'a', status: 403, body: 'no' }))
grip.post('/publish', async (ctx) => {
  const { channel = 'a', event, id } = await ctx.req.json<Record<string, string>>()
  return ctx.json(await push.broadcast(ctx, { channel, event, id, data: [1] }))
})
