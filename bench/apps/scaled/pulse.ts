import { Pulse } from '@pulse-compute/pulse'

// A project of any size: a run repeats each line that holds the placeholder, here and in the other two files.
const app = new Pulse({ auto: true })

app.get('/', async (ctx) => ctx.text('Up'))
app.put('/r_N_/:id', async (c) => c.text(`${await c.kv('data').put(c.param('id'), await c.req.json('r_N_'))}`))
app.get('/r_N_/:id', async (c) => c.json(await c.kv('data').get(c.param('id')), { schema: 'r_N_' }))

export default app
