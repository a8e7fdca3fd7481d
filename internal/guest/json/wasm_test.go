package json

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pulse/internal/guest/guesttest"
	"pulse/internal/guest/js"
)

func TestWasmAgreesWithNative(t *testing.T) {
	in := guesttest.Link(t, "json.Parse", "json.Stringify", "js.ToUTF8")
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 2000 {
		text := randomText(random, 3)
		if i%3 == 0 {
			text, _ = escapeHeavy(random)
		}
		if i%2 == 0 {
			text = strings.ToValidUTF8(text[:random.IntN(len(text))], "")
		}
		want, got := roundTrip(t, text), ""
		in.Fresh()
		if value := in.Call("json.Parse", in.Text(guestText(text).Text)...)[0]; js.Value(value) != js.Hole {
			written := in.Call("js.ToUTF8", in.Call("json.Stringify", value)...)
			got = in.ReadText(written[0], written[1])
		}
		if got != want {
			t.Fatalf("%q gives %q, want %q", text, got, want)
		}
	}
}

// catalogue is about 60 KB of records, as an API might send them.
func catalogue() string {
	records := make([]string, 260)
	for i := range records {
		records[i] = fmt.Sprintf(`{"id":%d,"sku":"SKU-%05d","name":"Product number %d","price":%d.%02d,"inStock":%t,"tags":["tools","sale","new"],`+
			`"size":{"width":%d,"height":12.5},"description":"A sturdy thing that lasts for years, and then for some more."}`, i, i, i, i*7, i%100, i%3 == 0, i)
	}
	return `{"total":260,"items":[` + strings.Join(records, ",") + `]}`
}

func BenchmarkWasm(b *testing.B) {
	in, text := guesttest.Link(b, "json.Parse", "json.Skip", "json.Stringify"), catalogue()
	for _, name := range []string{"Copy", "Parse", "Skip", "ParseAndStringify"} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				in.Fresh()
				switch source := in.Text(text); name {
				case "Parse":
					in.Call("json.Parse", source...)
				case "Skip":
					in.Call("json.Skip", source[0], source[1], 0, 0)
				case "ParseAndStringify":
					in.Call("json.Stringify", in.Call("json.Parse", source...)...)
				}
			}
		})
	}
}
