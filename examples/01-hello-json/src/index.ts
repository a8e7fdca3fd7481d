import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/', async (ctx) => ctx.json({ hello: 'world' }))
app.get('/hello/:name', async (ctx) => ctx.json({ hello: ctx.param('name') }))

export default app
