// `app.cjs` of the JavaScript target: the app, its schemas and the runtime.

import app from 'pulse:entry'
import schemas from 'pulse:schemas'
import settings from 'pulse:settings'
import { javascriptEngine } from '../runtime/invocation.ts'
import { primitives } from './primitives.ts'

export const engine = javascriptEngine(app, { settings, schemas, primitives })
