// What the generated schema codecs call. A codec runs to its end without yielding, so the last
// failure and the remembered outcomes can live in this module.

import { maxDepth } from './json.ts'

/** A generated function: it gives its result, or `undefined` after a call of `fail`. */
export type Conversion<T> = (value: unknown, depth: number) => T | undefined

/** Thrown through every union when encoding passes the depth limit. */
export const tooDeep = Symbol('too deep')

type Step = string | number

let expected = ''
let stepsFromLeaf: Step[] = []
const outcomes = new Map<number, Map<object, unknown>>()

export function fail(description: string, step?: Step): undefined {
  expected = description
  stepsFromLeaf = step === undefined ? [] : [step]
}

export function within(step: Step): undefined {
  stepsFromLeaf.push(step)
}

/** The message of the last failure, such as `items[2].qty: expected a number`. */
export function describeFailure(): string {
  const path = stepsFromLeaf
    .toReversed()
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step))
  return `${path.join('')}${path.length > 0 ? ': ' : ''}expected ${expected}`
}

export function run<T>(conversion: Conversion<T>, value: unknown): T | undefined {
  try {
    return conversion(value, 0)
  } finally {
    if (outcomes.size > 0) outcomes.clear()
  }
}

/** Tries the candidates of a recursive union once for each value, so that nesting stays linear. */
export function remember(union: number, value: object, depth: number, attempt: () => unknown): unknown {
  const place = union * (maxDepth + 1) + depth
  const known = outcomes.get(place) ?? new Map<object, unknown>()
  outcomes.set(place, known)
  if (!known.has(value)) known.set(value, attempt())
  return known.get(value)
}

export function enter(depth: number): void {
  if (depth >= maxDepth) throw tooDeep
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null
}

/** Reads a member whose name is also on `Object.prototype`, without inheriting from there. */
export function member(value: Record<string, unknown>, name: string): unknown {
  for (let owner = value; owner !== null && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    if (Object.hasOwn(owner, name)) return value[name]
  }
  return undefined
}

export function define(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key === '__proto__') Object.defineProperty(object, key, { value, enumerable: true })
  else object[key] = value
}

const needsEscape = /[^ !#-[\]-\ud7ff\ue000-\uffff]/

export function quote(text: string): string {
  return needsEscape.test(text) ? JSON.stringify(text) : `"${text}"`
}

export function scalarText(value: string | number | boolean | null): string {
  return typeof value === 'string' ? quote(value) : `${value}`
}
