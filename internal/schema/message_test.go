package schema_test

import (
	"testing"

	"pulse/internal/schema"
)

func TestMessages(t *testing.T) {
	r := &schema.Registry{}
	union := func(variants ...schema.Ref) schema.Ref {
		return r.Add(schema.Type{Kind: schema.Union, Variants: variants})
	}
	tagged := func(tag string) schema.Ref {
		return r.Add(schema.Type{Kind: schema.Object, Members: []schema.Member{{Name: "kind", Type: r.Add(schema.Type{Kind: schema.String, Literal: tag})}}})
	}
	count := r.Add(schema.Type{Kind: schema.Number, Integer: true, Minimum: new(1.0), Maximum: new(99.0)})
	code := r.Add(schema.Type{Kind: schema.String, MinLength: 2, MaxLength: new(2), Pattern: "^[A-Z]"})
	list := r.Add(schema.Type{Kind: schema.Array, MinLength: 1, Rest: count})
	payment := union(tagged("card"), tagged("cash"), r.Add(schema.Type{Kind: schema.Null}))
	for want, got := range map[string]string{
		"items[2].qty: expected an integer from 1 to 99":                                   schema.Failure([]any{"items", 2, "qty"}, r.Expected(count)),
		"[0]: expected an object of a declared form or null":                               schema.Failure([]any{0}, r.Expected(payment)),
		`kind: expected "card" or "cash"`:                                                  schema.Failure([]any{"kind"}, r.Choice(payment).Tag.Expected),
		"expected a string of 2 characters matching ^[A-Z] or an array of at least 1 item": schema.Failure(nil, r.Expected(union(code, list))),
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if r.Choice(union(tagged("card"), tagged("card"))).Tag != nil {
		t.Error("a value that two variants share was taken for a tag")
	}
}
