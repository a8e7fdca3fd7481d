import { defineSchemaRegistry, type Int32, response, schema } from '@pulse-compute/pulse/schema'

interface NewLink {
  /** @pattern ^https?://\S+$
   * @maxLength 2000 */
  url: string
  /** @pattern ^[a-z0-9-]{3,32}$ */
  slug?: string
  /** @minimum 60 */
  ttlSeconds?: Int32
}

export default defineSchemaRegistry({
  schemas: {
    'link.New': schema<NewLink>(),
    'link.Link': schema<{ slug: string; url: string }>(),
    'link.Page': schema<{ keys: string[]; cursor?: string }>(),
  },
  responses: { 'link.created': response(201, 'link.Link'), 'link.page': response(200, 'link.Page') },
})
