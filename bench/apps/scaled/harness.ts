const record = (n: string) => ({ name: 'Tray', [`size${n}`]: { width: 30, unit: 'cm' } })

const cases = (n: string) => [
  { name: `writes ${n}`, request: { method: 'PUT', path: `/r${n}/a`, body: record(n) }, expect: { text: 'true' } },
  { name: `reads ${n}`, request: { path: `/r${n}/a` }, kv: { data: { a: record(n) } }, expect: { json: record(n) } },
]

const all = []
all.push(...cases('_N_'))

export default all
