import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/', async (ctx) => ctx.json({ message: 'Hello, World!' }))

export default app
