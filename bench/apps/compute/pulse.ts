import { Pulse } from '@pulse-compute/pulse'
import { work } from './work.js'

export default new Pulse({ auto: true }).get('/*', async (ctx) => ctx.text(work(ctx.req.path.slice(1))))
