import { assets } from './assets.js'
import { bindings } from './bindings.js'
import { failures } from './failures.js'
import { fetches } from './fetches.js'
import { grip } from './grip.js'
import { requests } from './requests.js'
import { responses } from './responses.js'
import { routing } from './routing.js'
import { schemas } from './schemas.js'

export default Object.entries({
  routing,
  requests,
  responses,
  fetches,
  failures,
  schemas,
  bindings,
  assets,
  grip,
}).flatMap(([area, cases]) => cases.map((one) => ({ ...one, name: `${area}: ${one.name}` })))
