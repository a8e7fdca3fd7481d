import { defineSchemaRegistry, type JsonObject, schema } from '@pulse-compute/pulse/schema'

interface WebhookEvent {
  /** @minLength 1 @maxLength 64 */
  id: string
  type: string
  data?: JsonObject
}

export default defineSchemaRegistry({ schemas: { 'webhook.Event': schema<WebhookEvent>() } })
