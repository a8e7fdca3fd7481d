import { Router } from '@pulse-compute/runtime'
import { caught } from './caught.js'

export const bindings = new Router()
bindings.get('/config', async (ctx) =>
  ctx.json(
    await ctx.parallel({
      set: ctx.config.get('REGION'),
      unset: ctx.config.get('constructor'),
      optional: ctx.secret.get('UNSET', { optional: true }),
    }),
  ),
)
bindings.get('/missing', async (ctx) => ctx.text(await ctx.secret.get('UNSET')))
bindings.get('/logs', async (ctx) => {
  const { first, second } = await ctx.parallel({ first: ctx.secret.get('FIRST'), second: ctx.secret.get('SECOND') })
  ctx.log.info(`${first}${first} one-two-three ${second}`)
  ctx.log.warn('a\nb\r\u0000\u007f\té\ud800')
  ctx.log.debug('dropped')
  throw new Error(`rejected ${first}`)
})
bindings.post('/keys', async (ctx) => {
  const notes = ctx.kv('notes')
  const results: unknown[] = []
  for (const key of await ctx.req.json<string[]>()) {
    try {
      await notes.put(key, { key })
      const read = await notes.get<{ key: string }>(key)
      const listed = (await notes.list({ prefix: key })).keys.includes(key)
      await notes.delete(key)
      results.push(read?.key === key && listed && (await notes.get(key)) === undefined)
    } catch (error) {
      results.push(caught(error))
    }
  }
  return ctx.json(results)
})
bindings.get('/pages', async (ctx) => {
  for (const key of ['page:c', 'page:a', 'page:b', 'other']) await ctx.kv.put(key, null, { ttlSeconds: 60 })
  const first = await ctx.kv.list({ prefix: 'page:', limit: 2 })
  return ctx.json([first.keys, await ctx.kv.list({ prefix: 'page:', cursor: first.cursor })])
})
bindings.get('/insert', async (ctx) => {
  const notes = ctx.kv('notes')
  const deleted = await notes.delete('once')
  const first = await notes.insertIfAbsent('once', 'é')
  return ctx.json([deleted, first, await notes.insertIfAbsent('once', 2), await notes.get('once')])
})
bindings.post('/write', async (ctx) => {
  const { value, ttlSeconds } = await ctx.req.json<{ value?: unknown; ttlSeconds?: number }>()
  try {
    return ctx.json(await ctx.kv('notes').put('written', value, { ttlSeconds }))
  } catch (error) {
    return ctx.text(caught(error))
  }
})
bindings.post('/digests', async (ctx) => {
  const [key, text] = await ctx.req.json<string[]>()
  const { crypto } = ctx
  return ctx.json([crypto.sha256(text), crypto.hmacSha256(key, text, 'base64'), crypto.sha256(text, 'base64url')])
})
bindings.post('/base64', async (ctx) =>
  ctx.json(
    (await ctx.req.json<string[]>()).map((text) => {
      try {
        return ctx.crypto.decodeBase64Url(text)
      } catch (error) {
        return caught(error)
      }
    }),
  ),
)
