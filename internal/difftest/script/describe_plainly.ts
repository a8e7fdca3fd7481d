// Stands in for describe.ts where a program runs alone. It uses little of the language, so that
// the module lacks most of the runtime, as a small app's does.

export function describe(value: unknown): string {
  return value instanceof Error ? value.name : `${typeof value} ${JSON.stringify(value)}`
}
