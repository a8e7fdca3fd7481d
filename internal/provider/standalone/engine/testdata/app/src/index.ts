import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/wait/:id', async (ctx) => {
  const before = `${ctx.param('id')},`.repeat(3)
  const response = await ctx.fetch('https://origin.test/')
  return ctx.text(before + (await response.text()))
})

app.get('/compute/:id', async (ctx) => {
  const marks: string[] = []
  for (let turn = 0; turn < 20_000_000; turn++) {
    if (turn % 100_000 > 0) continue
    marks.push(`${ctx.param('id')}.${turn}`)
    ctx.log.info('computing')
  }
  return ctx.text(`${marks[1]} ${marks.length} ${await ctx.fetch('https://origin.test/').text()}`)
})

app.get('/error', async (ctx) => {
  ctx.log.error('error')
  return ctx.text('logged')
})

app.get('/warn', async (ctx) => {
  ctx.log.warn('warning')
  return ctx.text('logged')
})

export default app
