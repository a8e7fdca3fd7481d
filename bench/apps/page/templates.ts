type Tag<Markup> = (strings: TemplateStringsArray, ...values: unknown[]) => Markup

const WORDS: Record<string, string[]> = {
  en: ['Steel kettle', 'Walnut tray', 'Linen apron', 'Copper pan', 'Bread knife', 'Salt cellar', 'Tea towel'],
  ja: [
    'ステンレスのやかん',
    'くるみのトレイ',
    '麻のエプロン 🧵',
    '銅のフライパン',
    'パン切り包丁 🍞',
    '塩入れ',
    'ふきん',
  ],
  code: ['<b>"Bold"</b> & co', "Tom's <3", 'a < b && c > d', '<script>"x"</script>', 'R&D', `'"'`, '&amp;'],
}

const SHELVES = new Map(
  Object.entries(WORDS).map(([shelf, words]) => [
    shelf,
    Array.from({ length: 200 }, (_, n) => ({
      id: n + 1,
      name: `${words[n % 7]} ${n + 1}`,
      blurb: [1, 3, 4, 6].map((step) => words[(n * step + step) % 7]).join(', '),
      cents: ((n * 7919) % 20000) + 99,
      stock: (n * 13) % 9,
    })),
  ]),
)

/** The shop's listing. `html` escapes each value but its own results. */
export function listing<Markup>(html: Tag<Markup>, shelf: string, limit: number, visitor = 'guest') {
  const products = (SHELVES.get(shelf) ?? []).slice(0, limit)
  const cards = products.map(
    ({ id, name, blurb, cents, stock }) => html`
      <li class="card ${stock ? 'in-stock' : 'sold-out'}">
        <a href="/products/${id}?name=${encodeURIComponent(name)}"><h2>${name}</h2></a>
        <p>${blurb}</p>
        <span class="price">${(cents / 100).toFixed(2)}</span>
        ${stock > 0 && stock < 3 ? html`<em>Only ${stock} left</em>` : ''}
      </li>`,
  )
  return html`<!doctype html>
<html>
  <head><meta charset="utf-8"><title>${shelf} (${products.length})</title><link rel="stylesheet" href="/site.css"></head>
  <body>
    <header><nav>${[...SHELVES.keys()].map((name) => html`<a href="/shelves/${name}">${name}</a>`)}</nav>Hello, ${visitor}</header>
    <main><ul>${cards}</ul></main>
  </body>
</html>`
}
