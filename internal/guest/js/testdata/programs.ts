// Runs the random programs of programs_test.go, which holds the twin of each table here.

type Step = { op: string; args: number[]; into: number }
type Loose = ReturnType<typeof JSON.parse>

let trace: string[] = []

function show(v: Loose, depth = 3): string {
  if (typeof v === 'string') return `'${v.replace(/[^ -~]/g, (unit) => `<${unit.charCodeAt(0)}>`)}'`
  if (typeof v === 'function') return 'function'
  if (typeof v !== 'object' || v === null) return Object.is(v, -0) ? '-0' : String(v)
  if (depth === 0) return '...'
  let out = Object.isExtensible(v) ? '{' : '!{'
  if (Array.isArray(v)) out += `length ${v.length};`
  if (v instanceof Map || v instanceof Set) for (const entry of v.entries()) out += show(entry, depth - 1)
  for (const key of Object.keys(v)) out += `${show(key)}:${show(v[key], depth - 1)};`
  return `${out}}`
}

// A function's source text is not portable, so each has this one.
const label = () => 'f'
Object.freeze(Object.assign(label, { toString: label }))

function traced(body: (...args: Loose[]) => unknown) {
  const f = (...args: Loose[]) => {
    trace.push(`call ${args.map((arg) => show(arg, 1))}`)
    return body(...args)
  }
  return Object.freeze(Object.assign(f, { toString: label }))
}

function startingValues(): Loose[] {
  const holey = [3, 0, 1, undefined, 'a', 0, 2]
  delete holey[1]
  delete holey[5]
  const first = [5, 1, 10, Number.NaN, -0, 'b', [1, [2]]]
  return [
    ...[first, holey, [2, 1, 2], [['a', 1], [0, 2]], { b: 1, 10: 2, a: 3, 2: 4 }, { length: 2, 0: 'x' }],
    ...[Object.create(null), new Map(), new Set(), first.entries(), 0, 0, 0, 0],
    ...[undefined, null, true, false, 0, -0, 1, 2, 3, 9, -1, -2, 1.5, Number.NaN, Infinity, -Infinity],
    ...['', 'a', 'b', '1', '01', '-1', ' 2 ', 'length', 'é😀'],
    traced((a) => a),
    traced((_, b) => b === 1),
    traced((a, b) => a - b),
    traced((a, b) => (a > b ? 1 : -1)),
    traced(() => first.pop()),
    traced((a) => first.length < 20 && first.push(a)),
    traced((a) => a.x),
    Object.freeze({ valueOf: traced(() => 1), toString: label }),
  ]
}

const operations: Record<string, (...args: Loose[]) => unknown> = {
  '+': (a, b) => a + b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  // biome-ignore lint/suspicious/noDoubleEquals: the operator is what is compared
  '==': (a, b) => a == b,
  '===': (a, b) => a === b,
  typeof: (a) => typeof a,
  boolean: (a) => !!a,
  number: (a) => +a,
  string: (a) => `${a}`,
  get: (a, key) => a[key],
  set(a, key, value) {
    a[key] = value
  },
  delete: (a, key) => delete a[key],
  in: (key, a) => key in a,
  spread: (a, b) => ({ ...a, ...b }),
  list: (a) => [...a],
  rest: ({ a, 1: one, ...rest }) => rest,
  forIn(a) {
    const keys = []
    for (const key in a) keys.push(key)
    return keys
  },
  'new Map': (a) => new Map(a),
  'new Set': (a) => new Set(a),
  structuredClone: (a) => structuredClone(a),
  Array,
}

function perform(op: string, args: Loose[]): unknown {
  if (op in operations) return operations[op]?.(...args)
  const [owner, name = ''] = op.split(/[.#]/)
  if (op.includes('#')) return args[0][name](...args.slice(1))
  return ((owner === 'Array' ? Array : Object) as Loose)[name](...args)
}

export default function run(programs: Step[][]): string[][] {
  return programs.map((steps) => {
    const pool = startingValues()
    trace = []
    for (const { op, args, into } of steps) {
      const values = args.map((index) => pool[index])
      try {
        const result = perform(op, values)
        trace.push(`${op} ${show(result)}`)
        pool[into] = result
      } catch (error) {
        trace.push(`${op} throws ${(error as Error).name}`)
      }
      trace.push(show(values[0]))
    }
    return trace
  })
}
