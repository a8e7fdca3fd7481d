export function receipt(order: { id: string; lines: { quantity: number; price: number }[] }) {
  return { id: order.id, total: order.lines.reduce((sum, line) => sum + line.quantity * line.price, 0) }
}
