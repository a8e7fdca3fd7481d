// What `@pulse-compute/pulse`, its `/schema` and `@pulse-compute/runtime` resolve to.

import { Router } from './router.ts'

export { Router }

export class Pulse extends Router {}

// A config or a registry is read when the app is built. These exist for an app that imports such a file.

export function defineConfig<T>(define: T): T {
  return define
}

export function defineSchemaRegistry<T>(registry: T): T {
  return registry
}

export function schema(): object {
  return {}
}

export function response(status: number, schema: string): object {
  return { status, schema }
}
