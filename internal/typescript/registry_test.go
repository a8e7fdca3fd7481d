package typescript_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pulse/internal/schema"
	"pulse/internal/typescript"
	"pulse/packages"
)

const registryImports = "import { defineSchemaRegistry, response, schema, type Int32, type Uint32, type JsonValue, type OpenObject, type ScalarRecord } from '@pulse-compute/pulse/schema'\n"

func readSchemas(t testing.TB, source string) typescript.Schemas {
	return typescript.ReadSchemas(project(t, registryImports+source), packages.Types(""))
}

// readT reads the type named T.
func readT(t testing.TB, source string) typescript.Schemas {
	return readSchemas(t, "export default defineSchemaRegistry({ schemas: { t: schema<T>() } })\n"+source)
}

// spell writes a type out, with `^n` for the container n levels up.
func spell(r *schema.Registry, ref schema.Ref, open []schema.Ref) string {
	if at := slices.Index(open, ref); at >= 0 {
		return fmt.Sprint("^", len(open)-at)
	}
	t := r.Type(ref)
	var parts []string
	if t.Kind != schema.Union {
		open = append(open, ref)
	}
	for _, part := range slices.Concat(t.Variants, t.Items) {
		parts = append(parts, spell(r, part, open))
	}
	for _, member := range t.Members {
		mark := map[bool]string{true: "?"}[member.Optional]
		parts = append(parts, member.Name+mark+": "+spell(r, member.Type, open))
	}
	if t.Rest != schema.None {
		parts = append(parts, "..."+spell(r, t.Rest, open))
	}
	switch t.Kind {
	case schema.Union:
		return strings.Join(parts, " | ")
	case schema.Object:
		return "{" + strings.Join(parts, ", ") + "}"
	case schema.Array:
		return "[" + strings.Join(parts, ", ") + "]" + strings.TrimPrefix(r.Expected(ref), "an array")
	}
	return strings.TrimPrefix(strings.TrimPrefix(r.Expected(ref), "a "), "an ") + t.PatternFlags
}

func TestSchemaTypes(t *testing.T) {
	const sku = "\n/** @minLength 1 */\ntype Sku = string\n"
	const constrained = "string of at least 1 character"
	for _, c := range []struct{ source, want string }{
		{"type T = { z: string; a?: number; m: boolean | null; u: 1 | undefined; n?: never }", "{z: string, a?: number, m: boolean | null, u?: 1}"},
		{"type T = 'z' | 2 | null | 'a' | true", `"z" | 2 | null | "a" | true`},
		{"interface T extends B, A { own: 1; a: 2 } interface A { a: number } interface B { b: 1 }", "{b: 1, a: 2, own: 1}"},
		{"interface D extends B { d: 1; x: 1 } interface B { z: 1 } type T = Partial<Omit<D, 'x'>>", "{z?: 1, d?: 1}"},
		{"interface A { a: 1 } interface B { y: 1; b: 1 } type T = Pick<B & A, 'a' | 'b' | 'y'>", "{y: 1, b: 1, a: 1}"},
		{"type T = Partial<Record<'z' | 'a', Sku>>" + sku, "{z?: " + constrained + ", a?: " + constrained + "}"},
		{"interface P<X> { items: readonly X[] } interface Q<Y> extends P<Y> {} type T = { a: Q<Sku>; b: Q<string> }" + sku, "{a: {items: [..." + constrained + "]}, b: {items: [...string]}}"},
		{"type T = [Record<string, Sku | null>, Array<NonNullable<Sku | null>>, (Sku & { brand: 1 })?, ...Sku[]]" + sku, "[{..." + constrained + " | null}, [..." + constrained + "], " + constrained + ", ..." + constrained + "] of at least 2 items"},
		{"interface A { a: 1 } type R<X> = { z: X } | A | { b: X }; type T = R<2>", "{z: 2} | {a: 1} | {b: 2}"},
		{"type U = { k: 'z' } | { k: 'b' } | { k: 'a' }; type T = Exclude<U, { k: 'b' }>", `{k: "z"} | {k: "a"}`},
		{"type T = ({ k: 'a' } | { k: 'b' }) & { k: 'a'; n: 1 }", `{k: "a", n: 1}`},
		{"enum E { Z = 'z', A = 'a' } enum N { X = 5, Y } type T = [E, N, E.A]", `["z" | "a", 5 | 6, "a"] of 3 items`},
		{"const all = ['z', 'a'] as const; type T = (typeof all)[number]", `"a" | "z"`},
		{"interface T { name: string; children: T[] }", "{name: string, children: [...^2]}"},
		{"interface N<X> { v: X; next: N<X | null> | null } type T = N<1>", "{v: 1, next: {v: 1 | null, next: ^1 | null} | null}"},
		{"type T = OpenObject<{ a: ScalarRecord }>", "{a: {...string | number | boolean | null}, ...string | number | boolean | null | [...string | number | boolean | null | ^1 | {...string | number | boolean | null | ^2 | ^1}] | {...string | number | boolean | null | [...string | number | boolean | null | ^1 | ^2] | ^1}}"},
		{"type T = { /** @minimum 1 @maximum 1e12 */ a: Int32; b: Uint32 }", "{a: integer from 1 to 2147483647, b: integer from 0 to 4294967295}"},
		{"interface A {\r\n/**\r\n * Mail.\r\n * @pattern ^\\S+ @\\S+$ @maxLength 9\r\n */\r\na: string | null }\r\ntype T = { b: A['a'] } & Partial<A>", `{b: string of at most 9 characters matching ^\S+ @\S+$ | null, a?: string of at most 9 characters matching ^\S+ @\S+$ | null}`},
		{"type T = {\n/** @minItems 1\n@maxItems 2 */ a: 1[]; b: 1[]\n/** @pattern \\p{L} */ c: string }", `{a: [...1] of 1 to 2 items, b: [...1], c: string matching \p{L}u}`},
		{"type Deep<X> = X extends Map<any, any> ? never : X; type T = Deep<{ a: 1 }>", "{a: 1}"},
		{"import type { T } from '~/t'\n-- lib/t.ts\nexport type T = 1\n-- tsconfig.json\n{\"compilerOptions\":{\"baseUrl\":\"lib\",\"paths\":{\"~/*\":[\"*\"]}}}", "1"},
	} {
		result := readT(t, c.source)
		if len(result.Diagnostics) > 0 {
			t.Errorf("%s\n%s", c.source, describe(result.Diagnostics))
		} else if got := spell(result.Registry, result.Registry.Schemas[0].Type, nil); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestSchemaRefusals(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"type T = { a: Date }", ":3:15 The type Date has no JSON form"},
		{"type T = { a: Map<string, 1>[] }", ":3:15 The type Map<string, 1> has no JSON form"},
		{"type T = { a: Uint8Array }", ":3:15 The type Uint8Array<ArrayBufferLike> has no JSON form"},
		{"type T = { a: any }", ":3:15 The type any cannot be a schema. For any JSON"},
		{"type T = { a: Nope }", ":3:15 The type Nope cannot be resolved"},
		{"type T = { f(): void }", "is a function"},
		{"type T = (1 | undefined)[]", "The type undefined has no JSON form"},
		{"type T = bigint", "bigint has no JSON form"},
		{"type T = [...1[], 2]", "after its rest"},
		{"type T = Record<number, 1>", "not plain strings"},
		{"interface G<X> { a: G<X[]>; b: G<[X]> } type T = G<1>", "expands without end"},
		{"type T = { /** @minLength 1 */ a: 1[] }", ":3:16 @minLength constrains strings"},
		{"type T = { /** @minimum one */ a: number }", "@minimum needs a number"},
		{"type T = { /** @minimum 2 @maximum 1 */ a: number }", ":3:27 With @maximum 1, no value is valid"},
		{"type T = { /** @pattern ( */ a: string }", "The pattern is not valid"},
		{"type T = { /** @minlength 1 */ a: string }", `Did you mean "minLength"?`},
		{"type T = {", "'}' expected"},
	} {
		if got := describe(readT(t, c.source).Diagnostics); !strings.Contains(got, c.want) {
			t.Errorf("%s\ngot  %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestRegistry(t *testing.T) {
	result := readSchemas(t, `import { more } from './more.js'
const id = 'b', created = 201, schemas = { [id]: schema<1>(), ...more }
const registry = defineSchemaRegistry({ responses: { made: response(created, id) }, schemas })
export default registry
-- more.ts
import * as s from '@pulse-compute/pulse/schema'
export const more = { a: s.schema<1>() } as const`)
	if result.Registry == nil {
		t.Fatal(describe(result.Diagnostics))
	}
	if got := fmt.Sprint(result.Registry.Schemas, result.Registry.Responses, len(result.Files)); got != "[{b 1} {a 1}] [{made 201 b}] 2" {
		t.Error(got)
	}
	for source, want := range map[string]string{
		"":                  "The default export must be",
		"export default {}": ":2:16 The default export must be",
		"export default defineSchemaRegistry({ schemas: { a: schema() } })":                                                 "must be written as schema<Type>()",
		"export default defineSchemaRegistry({ schemas: { a: schema<1>(), 'a': schema<2>() } })":                            "declared twice",
		"export default defineSchemaRegistry({ schemas: { order: schema<1>() }, responses: { r: response(200, 'ordr') } })": `Did you mean "order"?`,
		"export default defineSchemaRegistry({ schemas: { a: schema<1>() }, responses: { r: response(99, 'a') } })":         "from 200 to 599",
	} {
		if got := describe(readSchemas(t, source).Diagnostics); !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestCheck(t *testing.T) {
	options := project(t, `import { Pulse } from '@pulse-compute/pulse'
export default new Pulse({ auto: true }).get('/:id', async (ctx) => ctx.text(ctx.param('id')))
-- other.ts
export const n: number = 'one'`)
	got := describe(typescript.Check(options, []string{"other.ts"}, packages.Types("")).Diagnostics)
	if want := "other.ts:1:14 Type 'string' is not assignable to type 'number'."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func BenchmarkReadSchemas(b *testing.B) {
	options := project(b, registryImports+"export default defineSchemaRegistry({ schemas: { t: schema<{ a: Int32[]; b?: JsonValue }>() } })")
	for b.Loop() {
		typescript.ReadSchemas(options, packages.Types(""))
	}
}
