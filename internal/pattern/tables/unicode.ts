// Reads Unicode's properties and case mappings out of the running JavaScript engine.

const LAST = 0x10ffff
const isSurrogate = (c: number) => c >= 0xd800 && c <= 0xdfff
const code = (s: string) => s.codePointAt(0) as number
const scalars = Array.from({ length: LAST + 1 }, (_, c) => c)
  .filter((c) => !isSurrogate(c))
  .map((c) => String.fromCodePoint(c))
const everything = scalars.join('')

function exists(property: string): boolean {
  try {
    new RegExp(`\\p{${property}}`, 'u')
    return true
  } catch {
    return false
  }
}

/** The code points at which membership of the property flips, starting outside it. */
function boundaries(property: string): number[] {
  const flips = new Set<number>()
  const flip = (c: number) => flips.delete(c) || flips.add(c)
  for (const [run] of everything.matchAll(new RegExp(`\\p{${property}}+`, 'gu'))) {
    const first = code(run)
    const last = code([...run.slice(-2)].pop() as string)
    flip(first)
    flip(last + 1)
    if (first < 0xd800 && last > 0xdfff) [0xd800, 0xe000].forEach(flip)
  }
  if (new RegExp(`\\p{${property}}`, 'u').test('\ud800')) [0xd800, 0xe000].forEach(flip)
  return [...flips].sort((a, b) => a - b)
}

/** Every script has a code of four letters, so trying them all finds each one. */
function scriptCodes(): string[] {
  let codes = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
  for (let i = 0; i < 3; i++) codes = codes.flatMap((s) => [...'abcdefghijklmnopqrstuvwxyz'].map((c) => s + c))
  return codes.filter((name) => exists(`sc=${name}`))
}

function mapping(convert: (s: string) => string): Record<number, number[]> {
  const changed = scalars.filter((s) => convert(s) !== s)
  return Object.fromEntries(changed.map((s) => [code(s), [...convert(s)].map(code)]))
}

/** Maps each character to the last one that `/iu` takes as equal. */
function folding(): Record<number, number[]> {
  const cased = everything.replace(/[^\p{Cased}\p{CWCF}\p{CWCM}]/gu, '')
  const lastEqual = (s: string) => cased.match(new RegExp(s, 'giu'))?.pop() as string
  const known = new Set(cased)
  return mapping((s) => (known.has(s) ? lastEqual(s) : s))
}

export default function read(names: { binary: string[]; categories: string[]; scripts: string[] }) {
  Error.stackTraceLimit = 0
  const scripts = [...new Set([...names.scripts, ...scriptCodes()])]
  const spelled = (values: string[], keys: string[]) => values.map((value) => keys.map((key) => key + value))
  const spellings = [
    ...spelled(names.binary, ['']),
    ...spelled(names.categories, ['', 'gc=', 'General_Category=']),
    ...spelled(scripts, ['sc=', 'Script=']),
    ...spelled(scripts, ['scx=', 'Script_Extensions=']),
  ]
  return {
    version: process.versions.unicode,
    properties: spellings.map((all) => ({ names: all, boundaries: boundaries(all[0] as string) })),
    upper: mapping((s) => s.toUpperCase()),
    lower: mapping((s) => s.toLowerCase()),
    fold: folding(),
  }
}
