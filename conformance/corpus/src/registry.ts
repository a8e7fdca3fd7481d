import type { Int32, JsonValue, OpenObject, ScalarRecord, Uint32 } from '@pulse-compute/pulse/schema'
import { defineSchemaRegistry, response, schema } from '@pulse-compute/pulse/schema'

interface Point {
  x: number
  y: number
}

interface Bounded {
  int?: Int32
  uint?: Uint32
  /**
   * @minLength 2
   * @maxLength 3
   * @pattern ^[a-z]+$
   */
  code?: string
  /** @maxItems 2 */
  list?: boolean[]
  pair?: [string, number?]
  level?: 'low' | 'high' | 3 | null
}

type Shape = { kind: 'circle'; radius: number } | { kind: 'square' | 'box'; side: number }
type Nest = { next?: Nest; left: number } | { next?: Nest; right: number }

interface Awkward {
  constructor?: string
  __proto__?: number
  'a"b'?: string
}

export default defineSchemaRegistry({
  schemas: {
    Point: schema<Point>(),
    Bounded: schema<Bounded>(),
    Shapes: schema<Shape[]>(),
    Nest: schema<Nest>(),
    Awkward: schema<Awkward>(),
    Open: schema<OpenObject<{ id: number }>>(),
    Scalars: schema<ScalarRecord>(),
    Any: schema<JsonValue>(),
    Text: schema<string>(),
  },
  responses: { created: response(201, 'Point') },
})
