const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' }

class Markup {
  constructor(readonly text: string) {}
}

function render(value: unknown): string {
  if (value instanceof Markup) return value.text
  if (Array.isArray(value)) return value.map(render).join('')
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character])
}

/** Does what the tag of hono/html does, which Pulse has no package for. */
export function html(strings: TemplateStringsArray, ...values: unknown[]) {
  return new Markup(values.reduce<string>((text, value, n) => text + render(value) + strings[n + 1], strings[0]))
}
