/** Made-up values for tests and `pulse dev`. On Fastly they come from the stores that the profile binds. */
export const world = {
  config: { SITE: 'north' },
  secrets: { WAREHOUSE_TOKEN: 'not-a-real-token', EDITOR_TOKEN: 'let-me-edit', FASTLY_API_TOKEN: 'not-a-real-key' },
  kv: { notes: { bolt: 'Reorder in May' } },
  fetches: {
    'GET https://warehouse.example.test/items/bolt': { value: { count: 120 } },
    'POST https://api.fastly.com/service/SERVICE_ID/publish/': { text: 'Published' },
  },
}
