// Spells a value so that every difference that matters shows.

const MAX_DEPTH = 4

function members(value: object, depth: number): string {
  const all = value as Record<string, unknown>
  return Object.keys(all)
    .map((key) => `${JSON.stringify(key)}:${describe(all[key], depth)}`)
    .join()
}

export function describe(value: unknown, depth: number): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return 'function'
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : `${value}`
  if (depth === MAX_DEPTH) return '...'
  const inner = depth + 1
  // Only a program's own messages, which start with "!", need be equal.
  if (value instanceof Error) return value.message[0] === '!' ? `${value.name}(${JSON.stringify(value.message)}){${members(value, inner)}}` : value.name
  if (Array.isArray(value)) return `[${value.length}|${members(value, inner)}]`
  if (value instanceof Map || value instanceof Set) return `Collection${describe([...value], depth)}`
  if (value instanceof Date) return `Date(${value.getTime()})`
  if (value instanceof RegExp) return `${JSON.stringify(`${value}`)}@${describe(value.lastIndex, inner)}`
  if (value instanceof URL || value instanceof URLSearchParams) return `<${value}>`
  return `{${members(value, inner)}}`
}
