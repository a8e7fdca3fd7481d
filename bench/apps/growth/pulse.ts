import { Pulse } from '@pulse-compute/pulse'

function numbers(size: number) {
  const items = []
  for (let n = 0; n < size; n++) items.push((n * 7919) % 1000003)
  return items
}

const GROW: Record<string, (size: number) => number> = {
  push: (size) => numbers(size).length,
  shift(size) {
    const queue = numbers(size)
    let sum = 0
    while (queue.length > 0) sum += queue.shift() as number
    return sum
  },
  append(size) {
    let text = ''
    for (let n = 0; n < size; n++) text += 'one more, '
    return text.length
  },
  'index-non-ascii'(size) {
    const text = 'aé茶🫖'.repeat(size / 5)
    let sum = 0
    for (let n = 0; n < size; n++) sum += text.charCodeAt((n * 7919) % size)
    return sum
  },
  object(size) {
    const seen: Record<string, number> = {}
    for (let n = 0; n < size; n++) seen[`key${n}`] = n
    return seen.key7
  },
  map(size) {
    const seen = new Map<string, number>()
    for (let n = 0; n < size; n++) seen.set(`key${n}`, n)
    return seen.size
  },
  sort: (size) => numbers(size).sort((a, b) => a - b)[7],
}

const app = new Pulse({ auto: true })

app.get('/:name/:size', async (ctx) => ctx.json(GROW[ctx.param('name')](Number(ctx.param('size')))))

export default app
