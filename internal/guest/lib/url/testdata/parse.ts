interface Case {
  Input: string
  Base: string
  Setter: 'href' | 'protocol' | 'username' | 'password' | 'host' | 'hostname' | 'port' | 'pathname' | 'search' | 'hash'
  Value: string
}

const parts = (u: URL) => [u.href, u.origin, u.host, u.port, u.pathname, u.search, u.hash].join(' | ')

/** The URL's parts before and after the setter, as far as nothing throws. */
function run({ Input, Base, Setter, Value }: Case): string[] {
  const seen: string[] = []
  try {
    const url = new URL(Input, Base || undefined)
    seen.push(parts(url))
    url[Setter] = Value
    seen.push(parts(url))
  } catch {}
  return seen
}

export default (cases: Case[]) => cases.map(run)
