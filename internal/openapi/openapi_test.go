package openapi_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"pulse/internal/openapi"
	"pulse/internal/plan"
	"pulse/internal/schema"
)

func shop() *schema.Registry {
	r := &schema.Registry{}
	text, null := r.Add(schema.Type{Kind: schema.String}), r.Add(schema.Type{Kind: schema.Null})
	literal := func(value string) schema.Ref { return r.Add(schema.Type{Kind: schema.String, Literal: value}) }
	union := func(variants ...schema.Ref) schema.Ref {
		return r.Add(schema.Type{Kind: schema.Union, Variants: variants})
	}
	object := func(members ...schema.Member) schema.Ref {
		return r.Add(schema.Type{Kind: schema.Object, Members: members})
	}
	list, record := r.Add(schema.Type{Kind: schema.Array}), r.Add(schema.Type{Kind: schema.Object})
	anything := union(text, r.Add(schema.Type{Kind: schema.Number}), r.Add(schema.Type{Kind: schema.Boolean}), null, list, record)
	r.Type(list).Rest, r.Type(record).Rest = anything, anything
	nested := r.Add(schema.Type{Kind: schema.Array})
	r.Type(nested).Rest = nested
	order := object(
		schema.Member{Name: "qty", Description: "How many.", Type: r.Add(schema.Type{Kind: schema.Number, Integer: true, Minimum: new(1.0)})},
		schema.Member{Name: "pay", Type: union(object(schema.Member{Name: "kind", Type: literal("card")}), object(schema.Member{Name: "kind", Type: literal("cash")}))},
		schema.Member{Name: "size", Optional: true, Type: union(literal("s"), literal("m"), null)},
		schema.Member{Name: "pair", Optional: true, Type: r.Add(schema.Type{Kind: schema.Array, Items: []schema.Ref{text, nested}, MinLength: 1, MaxLength: new(2)})},
		schema.Member{Name: "extra", Optional: true, Type: record},
	)
	r.Schemas = []schema.Schema{{ID: "shop/Order", Type: order}, {ID: "shop_Order", Type: text}}
	return r
}

func load(t *testing.T, p *plan.Plan) *openapi3.T {
	t.Helper()
	text := openapi.Document(p, "Shop")
	document, err := openapi3.NewLoader().LoadFromData(text)
	if err == nil {
		err = document.Validate(t.Context())
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return document
}

func compact(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(text), `"`, ""), "#/components/schemas/", "")
}

func TestOperations(t *testing.T) {
	document := load(t, &plan.Plan{Schemas: shop(), Entries: []plan.Entry{
		{Kind: plan.Middleware, Path: "/orders", Reads: []plan.Read{{Kind: "header", Name: "X-Key"}}, Replies: []plan.Reply{{Kind: "text", Status: 401}}},
		{Kind: plan.Route, Method: "PUT", Path: "/orders/:id", Reads: []plan.Read{{Kind: "json", Name: "shop/Order"}}},
		{Kind: plan.Route, Method: "PUT", Path: "/orders/:other", Replies: []plan.Reply{{Kind: "json", Status: 201, Schema: "shop_Order"}, {Kind: "json", Status: 204}}},
		{Kind: plan.Route, Method: plan.AnyMethod, Path: "/{files}/:rest/*", Reads: []plan.Read{{Kind: "queries", Name: "tag"}, {Kind: "body"}}, Replies: []plan.Reply{{Kind: "opaque"}}},
		{Kind: plan.Route, Method: "GET", Path: "/"},
		{Kind: plan.Middleware, Path: "/", Replies: []plan.Reply{{Kind: "text", Status: 404}}},
	}})
	const failure = "{content:{application/json:{schema:{$ref:PulseError}}},description:"
	files := document.Paths.Value("/%7Bfiles%7D/{rest}/{rest_2}")
	for want, got := range map[string]any{
		"{operationId:putOrdersById,parameters:[{in:path,name:id,required:true,schema:{type:string}},{in:header,name:x-key,schema:{type:string}}]," +
			"requestBody:{content:{application/json:{schema:{$ref:shop_Order}}},required:true}," +
			"responses:{201:{content:{application/json:{schema:{$ref:shop_Order_2}}},description:Created},204:{description:No Content}," +
			"400:" + failure + "Bad Request},401:{content:{text/plain:{schema:{type:string}}},description:Unauthorized}," +
			"413:" + failure + "Request Entity Too Large},415:" + failure + "Unsupported Media Type}}}": document.Paths.Value("/orders/{id}").Put,
		"{operationId:get,responses:{default:{description:Another status}}}": document.Paths.Value("/").Get,
		"{in:query,name:tag,schema:{items:{type:string},type:array}}":        files.Get.Parameters[2],
		"[null,{content:{*/*:{schema:{}}}}]":                                 []any{files.Get.RequestBody, files.Post.RequestBody},
	} {
		if text := compact(t, got); text != want {
			t.Errorf("got  %s\nwant %s", text, want)
		}
	}
}

func TestSchemas(t *testing.T) {
	schemas := load(t, &plan.Plan{Schemas: shop()}).Components.Schemas
	want := "{Type:{items:{$ref:Type},type:array},shop_Order:{properties:{extra:{additionalProperties:{},type:object}," +
		"pair:{maxItems:2,minItems:1,prefixItems:[{type:string},{$ref:Type}],type:array}," +
		"pay:{oneOf:[{properties:{kind:{const:card,type:string}},required:[kind],type:object},{properties:{kind:{const:cash,type:string}},required:[kind],type:object}]}," +
		"qty:{description:How many.,minimum:1,type:integer},size:{enum:[s,m,null],type:[string,null]}},required:[qty,pay],type:object},shop_Order_2:{type:string}}"
	if got := compact(t, schemas); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAnAppWithNothingIsValid(t *testing.T) {
	if document := load(t, &plan.Plan{}); document.Paths.Len() != 0 || document.OpenAPI != "3.1.0" {
		t.Error(compact(t, document))
	}
}
