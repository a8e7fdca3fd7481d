import { assets as files, lookup, respond } from '@pulse-compute/assets'
import { Router } from '@pulse-compute/runtime'
import { caught } from './caught.js'

export const assets = new Router()
assets.all('/file', (ctx) => lookup(ctx, 'site', ctx.req.query('key') ?? '', { method: ctx.req.method }))
assets.get('/stored', async (ctx) => {
  await ctx.kv('notes').put('page.html', '<p>é</p>')
  await ctx.kv('notes').put('data.json', { a: [1] })
  return respond(await lookup(ctx, 'notes', ctx.req.query('key') ?? ''))
})
assets.get('/amended', async (ctx) => {
  const options = { cacheControl: 'no-cache', headers: [['X-One', '1']] }
  const found = await files.lookup(ctx, 'site', 'ten.TXT', options)
  return files.respond(found, { status: 404, headers: { 'Content-Type': 'text/x-own' } })
})
assets.get('/whole', async (ctx) => lookup(ctx, 'site', 'ten.TXT', { headers: { Range: '' } }))
assets.get('/headless', async (ctx) => lookup(ctx, 'site', 'ten.TXT', { method: 'HEAD' }))
assets.get('/together', async (ctx) => {
  const { hit, miss, hidden } = await ctx.parallel({
    hit: lookup(ctx, 'site', '/'),
    miss: lookup(ctx, 'site', '/nothing'),
    hidden: lookup(ctx, 'site', '/docs/.secret'),
  })
  ctx.header('x-seen', `${hit.ok} ${hit.header('content-type')} ${miss.status} ${miss.ok} ${hidden.status}`)
  return ctx.response({ body: hit.body() })
})
assets.get('/settles', async (ctx) => {
  try {
    await ctx.parallel({ bad: lookup(ctx, 'site', 7 as never), write: ctx.kv.put('settled', 'written') })
    return ctx.text('unreached')
  } catch (error) {
    return ctx.text(`${caught(error)} ${await ctx.kv.get('settled')}`)
  }
})
assets.get('/twice', async (ctx) => {
  const found = await lookup(ctx, 'site', '/')
  respond(found)
  return respond(found)
})
assets.get('/upload', async (ctx) => {
  const found = await lookup(ctx, 'site', 'ten.TXT')
  const seen = await ctx.fetch('http://echo.test/', { method: 'PUT', body: found.body() }).json<{ body: string }>()
  return ctx.text(seen.body)
})
