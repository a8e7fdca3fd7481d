// The entry of a Fastly JavaScript closure.

import app from 'pulse:entry'
import bindings from 'pulse:fastly-bindings'
import schemas from 'pulse:schemas'
import settings from 'pulse:settings'
import { javascriptEngine } from '../runtime/invocation.ts'
import { Assets } from './assets.ts'
import type { Observer } from './bindings.ts'
import { FastlyExchange } from './exchange.ts'
import { primitives } from './primitives.ts'

export const observer: Observer = {}

const engine = javascriptEngine(app, { settings, schemas, primitives })
const assets = new Assets(bindings.assets)

addEventListener('fetch', (event) => {
  const exchange = new FastlyExchange(event.request, settings, bindings, assets, observer)
  event.respondWith(exchange.response)
  engine(exchange)
})
