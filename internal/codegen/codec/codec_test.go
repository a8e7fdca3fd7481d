package codec_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pulse/internal/cesu8"
	"pulse/internal/codegen/codec"
	"pulse/internal/guest"
	"pulse/internal/guest/guesttest"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/schema"
	"pulse/internal/wasm"
)

const malformed = "malformed"

// running is the codecs of a registry, as Wasm.
type running struct {
	*guesttest.Instance
	codecs *codec.Codecs
}

// start takes the place of the request, to which the codecs report their failures.
func start(t testing.TB, registry *schema.Registry) running {
	m := wasm.NewModule(guest.Library)
	m.Global("address", wasm.I32)
	m.Global("length", wasm.I32)
	fail := func(f *wasm.Func) {
		f.SetGlobal("length").SetGlobal("address").I32(mem.Throwing).SetGlobal(wasm.Pending).Unwind(wasm.Caller)
	}
	fail(m.Func("web.Fail", wasm.Sig([]wasm.Type{wasm.I32, wasm.I32, wasm.I32})).Get(1).Get(2))
	fail(m.Func("web.FailMalformed", wasm.Sig(nil)).Text(malformed))
	m.Func("message", wasm.Sig(nil, wasm.I32, wasm.I32)).GetGlobal("address").GetGlobal("length")
	codecs := codec.Add(m, registry)
	symbols := []string{"message", "json.Parse", "json.Stringify", "js.Resume", "js.FromCESU8", "schema.decoder", "schema.encoder", "schema.case"}
	for _, s := range registry.Schemas {
		symbols = append(symbols, codecs.Decoder(s.ID), codecs.Encoder(s.ID))
	}
	return running{guesttest.Start(t, m, symbols...), codecs}
}

func (r running) failure() string {
	if !r.Unwound() {
		return ""
	}
	message := r.Call("message")
	return r.ReadText(message[0], message[1])
}

// decode puts text in front of what would complete it, which the decoder must not take for a part of it.
func (r running) decode(id, text, after string) (value uint64, failure string) {
	address := r.Text(text + after)[0]
	value = r.Call(r.codecs.Decoder(id), address, uint64(len(text)))[0]
	return value, r.failure()
}

func (r running) encode(id string, value uint64) (text, failure string) {
	result := r.Call(r.codecs.Encoder(id), value)
	if failure = r.failure(); failure != "" {
		return "", failure
	}
	return r.ReadText(result[0], result[1]), ""
}

func (r running) roundTrip(id, text string) (encoded, failure string) {
	value, failure := r.decode(id, text, `]}"`)
	if failure != "" {
		return "", failure
	}
	return r.encode(id, value)
}

func (r running) parse(text string) uint64 { return r.Call("json.Parse", r.Text(text)...)[0] }

func TestCodecsAgreeWithTheModel(t *testing.T) {
	valid, invalid := 0, 0
	for seed := range uint64(8) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
		for i := range 25 {
			g.registry.Schemas = append(g.registry.Schemas, schema.Schema{ID: fmt.Sprint(i), Type: g.anyType(i % 4)})
		}
		r, m := start(t, &g.registry), model{&g.registry}
		for range 3000 {
			r.Fresh()
			s := pick(g, g.registry.Schemas)
			value := g.value(s.Type, 7)
			text := g.write(value, g.oneIn(3))
			want, wantFailure := m.check(s.Type, value, nil)
			if got, failure := r.roundTrip(s.ID, text); got != want || failure != wantFailure {
				// A trial of variants may pick another one for what is left after decoding.
				if failure != "" || wantFailure != "" || !decodesTo(r, s.ID, text, want) {
					t.Fatalf("seed %d, decoding %s\ngot  %s%s\nwant %s%s", seed, text, got, failure, want, wantFailure)
				}
			}
			if got, failure := r.encode(s.ID, r.parse(text)); got != want || failure != wantFailure {
				t.Fatalf("seed %d, encoding %s\ngot  %s%s\nwant %s%s", seed, text, got, failure, want, wantFailure)
			}
			if wantFailure == "" {
				valid++
				if !decodesTo(r, s.ID, text, want) {
					t.Fatalf("seed %d: %s does not decode to %s", seed, text, want)
				}
			} else {
				invalid++
			}
			damaged := g.damage(text)
			if _, failure := r.decode(s.ID, damaged, strings.TrimPrefix(text, damaged)); (failure == malformed) == json.Valid([]byte(damaged)) {
				t.Fatalf("seed %d: %q gave %q", seed, damaged, failure)
			}
		}
	}
	if valid < 5000 || invalid < 2000 {
		t.Errorf("the inputs are lopsided: %d valid and %d invalid", valid, invalid)
	}
}

// decodesTo compares the decoded value with a parsed one, through JSON.stringify.
func decodesTo(r running, id, text, want string) bool {
	stringify := func(value uint64) string {
		result := r.Call("json.Stringify", value)
		return r.ReadText(result[0], result[1])
	}
	value, _ := r.decode(id, text, "")
	return stringify(value) == stringify(r.parse(want))
}

// recursive has a list of lists, a tagged union and a union that is tried in turn, each of which holds itself.
func recursive() *schema.Registry {
	r := &schema.Registry{}
	lists, tagged, tried := r.Add(schema.Type{Kind: schema.Array, Rest: 1}), r.Add(schema.Type{}), r.Add(schema.Type{})
	variants := func(union schema.Ref, keys ...string) schema.Type {
		t := schema.Type{Kind: schema.Union}
		for i, key := range keys {
			t.Variants = append(t.Variants, r.Add(schema.Type{Kind: schema.Object, Members: []schema.Member{
				{Name: "in", Type: union, Optional: true}, {Name: key, Type: r.Add(schema.Type{Kind: schema.Number, Literal: float64(i)})},
			}}))
		}
		return t
	}
	first, second := variants(tagged, "k", "k"), variants(tried, "x", "k")
	*r.Type(tagged), *r.Type(tried) = first, second
	r.Schemas = []schema.Schema{{ID: "lists", Type: lists}, {ID: "tagged", Type: tagged}, {ID: "tried", Type: tried}}
	r.Responses = []schema.Response{{ID: "made", Status: 201, Schema: "tried"}}
	return r
}

func TestDepth(t *testing.T) {
	r := start(t, recursive())
	nest := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	if got, failure := r.roundTrip("lists", nest(schema.MaxDepth)); got != nest(schema.MaxDepth) {
		t.Errorf("the deepest text gave %q", failure)
	}
	if _, failure := r.roundTrip("lists", nest(schema.MaxDepth+1)); failure != malformed {
		t.Errorf("deeper text gave %q", failure)
	}
	cycle := r.parse("[0]")
	items, _ := r.Module.Memory().ReadUint32Le(uint32(cycle&^7) + uint32(wasm.OffsetOf[js.Array]("Items")))
	r.Module.Memory().WriteUint64Le(items, cycle)
	if _, failure := r.encode("lists", cycle); failure != schema.TooDeep {
		t.Errorf("a cycle gave %q", failure)
	}
}

// Without what the codecs remember, each level would double the work, and the limit on steps would end it.
func TestNestedUnionsDoNotBlowUp(t *testing.T) {
	r := start(t, recursive())
	for _, id := range []string{"tagged", "tried"} {
		for innermost, ok := range map[string]bool{`{"k":1}`: true, `{}`: false} {
			r.Call("js.Resume", 5_000_000)
			text := strings.Repeat(`{"in":`, 250) + innermost + strings.Repeat(`,"k":1}`, 250)
			decoded, _ := r.roundTrip(id, text)
			encoded, _ := r.encode(id, r.parse(text))
			if (decoded == text) != ok || (encoded == text) != ok {
				t.Errorf("%s around %s gave %.40q and %.40q", id, innermost, decoded, encoded)
			}
		}
	}
}

func TestLookups(t *testing.T) {
	r := start(t, recursive())
	find := func(table, id string) []uint64 { return r.Call(table, r.Call("js.FromCESU8", r.Text(id)...)[0]) }
	decoder, made := find("schema.decoder", "tagged"), find("schema.case", "made")
	if uint32(decoder[0]) != 1 || uint32(decoder[1]) == 0 || uint32(made[0]) != 201 || uint32(made[1]) != uint32(find("schema.encoder", "tried")[0]) {
		t.Errorf("got %v and %v", decoder, made)
	}
	if uint32(find("schema.decoder", "made")[1]|find("schema.encoder", "")[0]|find("schema.case", "tried")[1]) != 0 {
		t.Error("an unknown id was found")
	}
}

func orders() *schema.Registry {
	r := &schema.Registry{}
	text := r.Add(schema.Type{Kind: schema.String, MinLength: 1, MaxLength: new(40)})
	item := r.Add(schema.Type{Kind: schema.Object, Members: []schema.Member{
		{Name: "sku", Type: text},
		{Name: "name", Type: text},
		{Name: "quantity", Type: r.Add(schema.Type{Kind: schema.Number, Integer: true, Minimum: new(1.0), Maximum: new(float64(math.MaxInt32))})},
		{Name: "price", Type: r.Add(schema.Type{Kind: schema.Number})},
		{Name: "gift", Type: r.Add(schema.Type{Kind: schema.Boolean})},
		{Name: "tags", Type: r.Add(schema.Type{Kind: schema.Array, Rest: text})},
	}})
	order := r.Add(schema.Type{Kind: schema.Object, Members: []schema.Member{
		{Name: "id", Type: text}, {Name: "items", Type: r.Add(schema.Type{Kind: schema.Array, Rest: item})},
	}})
	r.Schemas = []schema.Schema{{ID: "order", Type: order}}
	return r
}

func TestLengthCountsUTF16Units(t *testing.T) {
	r := start(t, orders())
	for count, want := range map[int]string{20: "", 21: "id: expected a string of 1 to 40 characters"} {
		if _, failure := r.roundTrip("order", cesu8.Encode(`{"id":"`+strings.Repeat("😀", count)+`","items":[]}`)); failure != want {
			t.Errorf("%d pairs gave %q", count, failure)
		}
	}
}

func BenchmarkOrder(b *testing.B) {
	var items []string
	for i := range 540 {
		items = append(items, fmt.Sprintf(`{"sku":"SKU-%05d","name":"Product number %d","quantity":%d,"price":%d.99,"gift":false,"tags":["red","sale"]}`, i, i, i%9+1, i%80))
	}
	text := `{"id":"order-1","items":[` + strings.Join(items, ",") + "]}"
	r := start(b, orders())
	decoder, encoder := r.codecs.Decoder("order"), r.codecs.Encoder("order")
	for name, steps := range map[string][]string{
		"decode": {decoder}, "decode and encode": {decoder, encoder}, "parse": {"json.Parse"}, "parse and stringify": {"json.Parse", "json.Stringify"},
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				r.Fresh()
				arguments := r.Text(text)
				for _, step := range steps {
					arguments = r.Call(step, arguments...)
				}
			}
		})
	}
}
