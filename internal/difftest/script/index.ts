// A route for each program is added at the end.
import { Pulse } from '@pulse-compute/pulse'
import { handle } from './handle.js'

const app = new Pulse({ auto: true })
export default app
