declare module '@pulse-compute/pulse/schema' {
  /** A whole number from -2147483648 to 2147483647. */
  export type Int32 = number & { readonly __int32?: true }
  /** A whole number from 0 to 4294967295. */
  export type Uint32 = number & { readonly __uint32?: true }
  /** Any JSON, kept as it is. */
  export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject
  /** Any JSON object, kept as it is. */
  export interface JsonObject {
    [member: string]: JsonValue
  }
  /** An object whose members are strings, numbers, booleans or null. */
  export interface ScalarRecord {
    [member: string]: string | number | boolean | null
  }
  /** `T`, whose undeclared members are kept instead of dropped. */
  export type OpenObject<T extends object> = T & { [member: string]: JsonValue | undefined }

  export interface Schema<T> {
    readonly type: T
  }

  export interface ResponseCase<Id extends string = string> {
    readonly status: number
    readonly schema: Id
  }

  /** Makes a schema of `T`. JSDoc tags such as `@minimum` and `@pattern` add constraints. */
  export function schema<T>(): Schema<T>

  /** A status and a schema under one name, for `ctx.json(value, name)`. */
  export function response<Id extends string>(status: number, schema: Id): ResponseCase<Id>

  /**
   * The default export of the module that `pulse.schema` names. It is read, not run.
   *
   * @example
   * export default defineSchemaRegistry({
   *   schemas: { 'shop.Order': schema<Order>() },
   *   responses: { 'order.created': response(201, 'shop.Order') },
   * })
   */
  export function defineSchemaRegistry<
    Schemas extends Record<string, Schema<unknown>>,
    Responses extends Record<string, ResponseCase<keyof Schemas & string>> = Record<never, never>,
  >(registry: { schemas: Schemas; responses?: Responses }): { schemas: Schemas; responses: Responses }
}

declare module '@pulse-compute/runtime' {
  /** Gains the member `registry`, the type of the project's schema registry, in `project.d.ts`. */
  export interface ProjectTypes {}

  type Registry = ProjectTypes extends { registry: infer Declared extends Record<'schemas' | 'responses', object> }
    ? Declared
    : Record<'schemas' | 'responses', Record<never, never>>

  /** The ids in the project's schema registry. */
  export type SchemaId = keyof Registry['schemas'] & string
  /** The type that the schema `Id` was made from. */
  export type SchemaType<Id extends SchemaId> = Registry['schemas'][Id] extends { type: infer T } ? T : never
  /** The names of the registry's response cases. */
  export type ResponseCaseId = keyof Registry['responses'] & string
}
