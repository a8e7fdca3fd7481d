interface Case {
  Pattern: string
  Flags: string
  Subjects: number[][]
}

/** For each subject the ends of all groups, or none; null for a pattern that does not compile. */
function run({ Pattern, Flags, Subjects }: Case): number[][] | null {
  let regexp: RegExp
  try {
    regexp = new RegExp(Pattern, `${Flags}d`)
  } catch {
    return null
  }
  return Subjects.map((units) => {
    regexp.lastIndex = 0
    const indices = regexp.exec(String.fromCharCode(...units))?.indices ?? []
    return [...indices].flatMap((ends) => ends ?? [-1, -1])
  })
}

export default (cases: Case[]) => cases.map(run)
