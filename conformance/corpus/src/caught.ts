import type { PulseError } from '@pulse-compute/runtime'

/** What every mode says alike of an error: the engine's own messages differ. */
export function caught(thrown: unknown): string {
  const error = thrown as PulseError
  return error.code ? `${error.name} ${error.code} ${error.message}` : error.name
}
