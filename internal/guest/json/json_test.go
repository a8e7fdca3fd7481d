package json

import (
	stdjson "encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// guestText is followed by bytes that would extend any token, as a slice of a longer text may be.
func guestText(text string) *js.String {
	return js.FromUTF8(mem.Clone(text + `1"}]e`)[:len(text)])
}

// roundTrip gives JSON.stringify(JSON.parse(text)), or "" if text is malformed.
func roundTrip(t *testing.T, text string) string {
	t.Helper()
	mem.Fresh()
	source := guestText(text).Text
	value := Parse(source)
	end := Skip(source, SkipSpace(source, 0), 0)
	if skipped := end >= 0 && SkipSpace(source, end) == len(source); skipped != (value != js.Hole) {
		t.Fatalf("Skip and Parse disagree on %q", text)
	}
	if value == js.Hole {
		return ""
	}
	return strings.Clone(js.ToUTF8(Stringify(value)))
}

func TestExactText(t *testing.T) {
	deepest := strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth)
	for text, want := range map[string]string{
		` {"b":1,"2":0,"1":"\ud83d","__proto__":{},"b":[-0,1E21,1e-7,5e-324,1e999]} `: `{"1":"\ud83d","2":0,"b":[0,1e+21,1e-7,5e-324,null],"__proto__":{}}`,
		`"\ud83d\ude00\ude00\ud7ff😀\/\u001f\b\u00e9"`:                                 "\"😀\\ude00\ud7ff😀/\\u001f\\bé\"",
		`[{"a":1,"b":2},{"a":3,"a":4},{"a":5,"b":6,"a":7},{"b":8}]`:                   `[{"a":1,"b":2},{"a":4},{"a":7,"b":6},{"b":8}]`,
		`[0.1,123456789012345678,0.30000000000000004]`:                                `[0.1,123456789012345680,0.30000000000000004]`,
		`[{"a\\":1},{"a\":1}]`: "", `[{"\n":1},{"` + "\n" + `":1}]`: "",
		deepest: deepest, "[" + deepest + "]": "",
		"": "", "01": "", "1.": "", "1e": "", "1e+": "", "-": "", "[1,]": "", `{"a":1,}`: "", "tru": "", `"a`: "", `"\`: "", `"\u12"`: "",
	} {
		if got := roundTrip(t, text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// decoded reads numbers as JavaScript writes them back: null where they overflow.
func decoded(text string) any {
	decoder := stdjson.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	_ = decoder.Decode(&value)
	var convert func(any) any
	convert = func(value any) any {
		switch value := value.(type) {
		case stdjson.Number:
			if f, err := strconv.ParseFloat(string(value), 64); err == nil {
				return f
			}
			return nil
		case []any:
			for i := range value {
				value[i] = convert(value[i])
			}
		case map[string]any:
			for key := range value {
				value[key] = convert(value[key])
			}
		}
		return value
	}
	return convert(value)
}

func compareWithGo(t *testing.T, text string) {
	t.Helper()
	if !utf8.ValidString(text) || strings.Count(text, "[")+strings.Count(text, "{") > MaxDepth || strings.Count(strings.ToLower(text), `\ud`) > 1 {
		return
	}
	got := roundTrip(t, text)
	if valid := stdjson.Valid([]byte(text)); valid != (got != "") || valid && !reflect.DeepEqual(decoded(got), decoded(text)) {
		t.Fatalf("%q gives %q", text, got)
	}
}

func randomText(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	text := func() string {
		return `"` + pick("a", "b", "c", "", "ab", "7", "é", "😀", `\u0061`, `\"`, "fifteen letters", "sixteen  letters", "sixteen  letters+") + `"`
	}
	kind := random.IntN(4)
	if depth == 0 || kind == 0 {
		return pick(text(), "true", "false", "null", "0", "-12.50", "2e3", "0.000001234567890123", strconv.FormatFloat(random.NormFloat64(), 'g', -1, 64))
	}
	parts := make([]string, random.IntN(6))
	for i := range parts {
		if parts[i] = pick("", "", "\n ") + randomText(random, depth-1); kind > 1 {
			parts[i] = text() + pick(":", " : ") + parts[i]
		} else if i > 0 && random.IntN(2) == 0 {
			parts[i] = parts[i-1]
		}
	}
	if kind > 1 {
		return "{" + strings.Join(parts, ",") + "}"
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func TestAgreesWithGo(t *testing.T) { inBothSizes(t, agreesWithGo) }

func agreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := randomText(random, 3)
		compareWithGo(t, text)
		at := random.IntN(len(text))
		compareWithGo(t, text[:at])
		compareWithGo(t, text[:at]+text[at+1:])
		compareWithGo(t, text[:at]+string(`"\,:{}[]0e.- `[random.IntN(13)])+text[at+1:])
	}
}

func TestWideObjectsKeepAllMembers(t *testing.T) {
	members := make([]string, 3*maxPredicted)
	for i := range members {
		members[i] = `"k` + strconv.Itoa(i) + `":` + strconv.Itoa(i)
	}
	object := "{" + strings.Join(members, ",") + "}"
	if text := "[" + object + "," + object + "]"; roundTrip(t, text) != text {
		t.Error("members were lost")
	}
}

func FuzzAgreesWithGo(f *testing.F) {
	f.Add(`[{"a":[1.5e3,"\n"],"b":null},{"a":[],"b":true}]`)
	f.Fuzz(compareWithGo)
}

func TestCycleThrows(t *testing.T) {
	mem.Fresh()
	root := Parse(guestText(`[[[[[[0]]]]]]`).Text)
	inner := root
	for inner.AsArray().Items[0].IsArray() {
		inner = inner.AsArray().Items[0]
	}
	inner.AsArray().Items[0] = root.AsArray().Items[0]
	if !mem.Try(func() { Stringify(root) }) || !js.IsInstance(js.Catch(), &js.TypeErrorClass) {
		t.Error("no TypeError")
	}
}

// doubleNumbers is a reviver and replacer that also drops the key "x".
func doubleNumbers(_ *js.Function, _, key, value, _ js.Value, _ int) js.Value {
	switch {
	case key.AsString().Text == "x":
		return js.Undefined
	case value.IsNumber():
		return js.Number(2 * value.Float())
	}
	return value
}

func giveKey(_ *js.Function, _, key, _, _ js.Value, _ int) js.Value { return key }

func TestCallbacksAndIndent(t *testing.T) {
	mem.Fresh()
	parse := func(text string) js.Value { return parseText(guestText(text)) }
	double, sample := js.NewFunction(doubleNumbers, 0, 0).Value(), `{"x":1,"a":[2,{},[]],"1":{"x":3}}`
	withMethod := parse(`[0,{}]`)
	withMethod.AsArray().Items[1].AsObject().Define(js.Lit("toJSON"), js.NewFunction(giveKey, 0, 0).Value())
	for want, got := range map[string]js.Value{
		`{"1":{},"a":[4,{},[]]}`:                              stringifyValue(parseWith(guestText(sample), double)),
		"{\n \"1\": {},\n \"a\": [\n  4,\n  {},\n  []\n ]\n}": stringifyWith(parse(sample), double, js.Number(1.9)),
		`{"x":1,"1":{"x":3}}`:                                 stringifyWith(parse(sample), parse(`["x",1,"x",null]`), js.Undefined),
		"[\né1234567891\n]":                                   stringifyWith(parse(`[1]`), js.Null, guestText("é123456789abc").Value()),
		`[0,"1"]`:                                             stringifyValue(withMethod),
	} {
		if text := got.AsString().Text; text != want {
			t.Errorf("got %q, want %q", text, want)
		}
	}
	if stringifyValue(double) != js.Undefined {
		t.Error("a function has no JSON")
	}
}

// inBothSizes runs a test with the fast paths and without.
func inBothSizes(t *testing.T, test func(t *testing.T)) {
	defer func() { mem.Small = false }()
	for _, mem.Small = range []bool{false, true} {
		t.Run(fmt.Sprint("small=", mem.Small), test)
	}
}

// escapeHeavy gives a string as it may be sent, and as JSON.stringify writes it.
func escapeHeavy(random *rand.Rand) (sent, written string) {
	forms := [][2]string{
		{"a", "a"}, {"n", "n"}, {"u", "u"}, {"/", "/"}, {"!# ", "!# "}, {"fifteen letters", "fifteen letters"}, {`\\`, `\\`}, {`\"`, `\"`},
		{`\n`, `\n`}, {`\t\r\f`, `\t\r\f`}, {`\b`, `\b`}, {`\/`, "/"}, {"é", "é"}, {"😀", "😀"}, {"힣", "힣"}, {"\x7f", "\x7f"},
		{`\u000B`, `\u000b`}, {`\u005c`, `\\`}, {`\u8336`, "茶"}, {`\uD83D\uDE00`, "😀"}, {`\uDC00`, `\udc00`},
	}
	random.Shuffle(len(forms), func(i, j int) { forms[i], forms[j] = forms[j], forms[i] })
	forms = forms[:1+random.IntN(6)]
	for range random.IntN(1 << random.IntN(9)) {
		form := forms[random.IntN(len(forms))]
		sent, written = sent+form[0], written+form[1]
	}
	return `"` + sent + `"`, `"` + written + `"`
}

func TestEscapesAtEveryPlaceInAVector(t *testing.T) {
	inBothSizes(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for range 3000 {
			sent, want := escapeHeavy(random)
			if got := roundTrip(t, sent); got != want {
				t.Fatalf("%s gives %s, want %s", sent, got, want)
			}
			if s := Parse(guestText(sent).Text).AsString(); s.Len() != len(utf16.Encode([]rune(decoded(sent).(string)))) {
				t.Fatalf("%s has %d units", sent, s.Len())
			}
			at := random.IntN(len(sent))
			compareWithGo(t, sent[:at])
			compareWithGo(t, sent[:at]+string("\\\"\nx"[random.IntN(4)])+sent[at:])
		}
	})
}

func TestLongDecimalsAreReadExactly(t *testing.T) {
	inBothSizes(t, func(t *testing.T) {
		mem.Fresh()
		random := rand.New(rand.NewPCG(7, 8))
		for range 50_000 {
			// Powers of two, and the middles between doubles, are where a near miss shows.
			f := math.Ldexp(1+float64(random.IntN(2))*random.Float64(), random.IntN(80)-20)
			exact := new(big.Float).SetPrec(80).SetFloat64(f)
			exact.Add(exact, big.NewFloat((math.Nextafter(f, math.Inf(1))-f)*float64(random.IntN(9)-4)/4))
			text := "-"[:random.IntN(2)] + exact.Text('f', random.IntN(22))
			want, _ := strconv.ParseFloat(text, 64)
			if got, next := ScanNumber(guestText(text).Text, 0); math.Float64bits(got) != math.Float64bits(want) || next != len(text) {
				t.Fatalf("%s gives %v up to %d", text, got, next)
			}
		}
	})
}
