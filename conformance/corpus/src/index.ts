import { Pulse } from '@pulse-compute/pulse'
import { assets } from './assets.js'
import { bindings } from './bindings.js'
import { failures } from './failures.js'
import { fetches } from './fetches.js'
import { grip } from './grip.js'
import { requests } from './requests.js'
import { responses } from './responses.js'
import { routing } from './routing.js'
import { schemas } from './schemas.js'

export default new Pulse({ auto: true })
  .mount('/routing', routing)
  .mount('/requests', requests)
  .mount('/responses', responses)
  .mount('/fetches', fetches)
  .mount('/failures', failures)
  .mount('/schemas', schemas)
  .mount('/bindings', bindings)
  .mount('/assets', assets)
  .mount('/grip', grip)
