interface Sale {
  id: number
  name: string
  category: string
  price: number
  quantity: number
}

class Point {
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  plus(other: Point) {
    return new Point(this.x + other.x, this.y + other.y)
  }

  get square() {
    return this.x * this.x + this.y * this.y
  }
}

const fibonacci = (n: number): number => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2))

const sale = (_: unknown, id: number) => {
  const scattered = (id * 7919) % 1009
  return {
    id,
    name: `product ${scattered}`,
    category: `category-${(id * 7) % 20}`,
    price: scattered / 4,
    quantity: id % 7,
  }
}

// Through JSON, so that the records are laid out as those of a request are.
const SALES: Sale[] = JSON.parse(JSON.stringify(Array.from({ length: 1000 }, sale)))

const WORK: Record<string, (sales: Sale[]) => number> = {
  'group-object'(sales) {
    const totals: Record<string, number> = {}
    for (const { category, price, quantity } of sales) totals[category] = (totals[category] ?? 0) + price * quantity
    return totals['category-3']
  },
  'group-map'(sales) {
    const groups = new Map<string, { total: number }>()
    for (const { category, price, quantity } of sales) {
      const group = groups.get(category)
      if (group) group.total += price * quantity
      else groups.set(category, { total: price * quantity })
    }
    return [...groups.values()].reduce((sum, group) => sum + group.total, 0)
  },
  'long-string'(sales) {
    let text = ''
    for (const { id, name, quantity } of sales) text += `<li id="${id}">${name}: ${quantity}</li>`
    return text.lastIndexOf('<li')
  },
  'sort-numbers': (sales) => sales.toSorted((a, b) => a.price - b.price)[500].id,
  'sort-text': (sales) => sales.toSorted((a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0))[500].id,
  'regex-replace': (sales) => sales.reduce((length, { name }) => length + name.replace(/\d+/g, '#').length, 0),
  pipeline: (sales) =>
    sales
      .filter((s) => s.quantity > 2)
      .map((s) => ({ ...s, total: s.price * s.quantity }))
      .reduce((sum, s) => sum + s.total, 0),
  hash(sales) {
    let hash = 0
    for (const { name } of sales)
      for (let i = 0; i < name.length; i++) hash = (hash * 31 + name.charCodeAt(i)) % 1000003
    return hash
  },
  classes: (sales) => sales.reduce((sum, s) => sum.plus(new Point(s.id, s.quantity)), new Point(0, 0)).square,
  recursion: (sales) => fibonacci(sales[16].id),
}

/** Answers "NAME/TURNS" with the sum of that many results. */
export function work(task: string) {
  const [name, turns] = task.split('/')
  let sum = 0
  for (let turn = Number(turns); turn > 0; turn--) sum += WORK[name](SALES)
  return String(sum)
}
