import { defineSchemaRegistry, schema } from '@pulse-compute/pulse/schema'

export type R_N_ = { name: string; tags?: string[]; size_N_: { width: number; unit: 'cm' | 'in' } }

export default defineSchemaRegistry({
  schemas: {
    r_N_: schema<R_N_>(),
  },
})
