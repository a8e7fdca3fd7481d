import { Pulse } from '@pulse-compute/pulse'

function greeting(): string {
  throw new Error('not today')
}
const text = greeting()

const app = new Pulse({ auto: true })
app.get('/', async (ctx) => ctx.text(text))
export default app
