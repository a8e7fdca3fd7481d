/** Every case has this data. The values are longer than the first buffer that the adapter offers. */
export const data = {
  config: { LONG: 'c'.repeat(8000) },
  secrets: { LONG: 's'.repeat(3000) },
  kv: { pages: { 'note.txt': 'née 🙂', 'list.json': [1, 2] } },
}
