package js_test

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

func randomUnits(random *rand.Rand, n int) []uint16 {
	alphabet := []uint16{'a', 'b', 0, 0x7F, 0x80, 0xFF, 0x7FF, 0x800, 0xD7FF, 0xD83D, 0xDBFF, 0xDE00, 0xDFFF, 0xFFFF}
	alphabet = alphabet[:1+random.IntN(len(alphabet))]
	units := make([]uint16, n)
	for i := range units {
		units[i] = alphabet[random.IntN(len(alphabet))]
	}
	return units
}

func fromUnits(units []uint16) *js.String {
	s := js.Lit("")
	for _, unit := range units {
		s = js.Concat(s, js.FromUnit(int(unit)))
	}
	return s
}

func TestStringsAgreeWithUTF16(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		start()
		all, models := []*js.String{js.Lit("")}, [][]uint16{nil}
		// Recent strings share buffers, which is where joining in place could go wrong.
		pick := func() int { return len(all) - 1 - random.IntN(min(len(all), 4)) }
		for range 150 {
			i, j := pick(), pick()
			piece := randomUnits(random, random.IntN(30))
			s, model := all[i], models[i]
			switch random.IntN(6) {
			case 0, 1:
				s, model = js.Concat(s, fromUnits(piece)), slices.Concat(model, piece)
			case 2:
				s, model = js.Concat(fromUnits(piece), s), slices.Concat(piece, model)
			case 3:
				s, model = js.Join(fromUnits(piece), s, js.Lit(""), all[j]), slices.Concat(piece, model, models[j])
			case 4:
				s, model = js.Join(s, fromUnits(piece), js.Lit("-"), js.Lit("")), slices.Concat(model, piece, []uint16{'-'})
			case 5:
				to := min(random.IntN(len(model)+1), 500)
				from := random.IntN(to + 1)
				s, model = s.Slice(from, to), model[from:to]
			}
			all, models = append(all, s), append(models, model)
			if got := cmp.Compare(js.Compare(s, all[j]), 0); got != slices.Compare(model, models[j]) {
				t.Fatalf("Compare(%x, %x) = %d", model, models[j], got)
			}
			k := pick()
			checkIndexing(t, random, all[k], models[k])
		}
		for i, s := range all {
			want := string(utf16.Decode(models[i]))
			if s.UTF8() != want || text(want).UTF8() != want || text(want).Len() != s.Len() {
				t.Fatalf("UTF-8 of %x is %q", models[i], s.UTF8())
			}
		}
	}
}

func checkIndexing(t *testing.T, random *rand.Rand, s *js.String, model []uint16) {
	t.Helper()
	if s.Len() != len(model) || js.CountUnits(s.Text) != len(model) {
		t.Fatalf("length %d, want %d", s.Len(), len(model))
	}
	for range min(len(model), 10) {
		i := random.IntN(len(model))
		if s.UnitAt(i) != int(model[i]) || s.Index(s.Offset(i)) != i {
			t.Fatalf("unit %d of %x is %x, and its offset leads to %d", i, model, s.UnitAt(i), s.Index(s.Offset(i)))
		}
	}
}

func FuzzFromUTF8(f *testing.F) {
	for _, seed := range []string{"", "plain and longer than a vector é", "😀\U0010FFFF", "\xed\xa0\x80", "\xc0\x80", "é\xf0\x9f"} {
		f.Add(seed)
	}
	// Each kind of sequence, whole, cut short and spoilt, at each place in and across a vector.
	for _, sequence := range []string{"é", "\u0800", "茶", "\uD7FF", "\uFFFD", "😀", "\xe0\x9f\xbf", "\xf4\x90\x80\x80"} {
		for _, form := range []string{sequence, sequence[1:], sequence[:len(sequence)-1], sequence + "\x80"} {
			for at := 12; at <= 16; at++ {
				f.Add("0123456789abcdef"[:at] + form)
				f.Add("0123456789abcdef"[:at] + form + "ж, and more than a vector after it")
				f.Add(strings.Repeat("a", at*4-1) + form + strings.Repeat("b", at*7) + form + strings.Repeat("c", at*5))
			}
		}
	}
	f.Fuzz(func(t *testing.T, input string) {
		start()
		s := text(input)
		if (s != nil) != utf8.ValidString(input) {
			t.Fatalf("%q: valid is %v", input, s != nil)
		}
		if s != nil && (s.UTF8() != input || js.ToUTF8(s.Text) != input || s.Len() != len(utf16.Encode([]rune(input)))) {
			t.Fatalf("%q comes back as %q of %d units", input, s.UTF8(), s.Len())
		}
		if back, ok := js.FromLatin1(mem.Clone(input)).Latin1(); !ok || back != input {
			t.Fatalf("%q comes back from Latin-1 as %q", input, back)
		}
	})
}

func TestEveryFirstTwoBytesAreJudgedAsGoDoes(t *testing.T) {
	defer func() { mem.Small = false }()
	for pair := 0x8000; pair <= 0xFFFF; pair++ {
		start()
		mem.Small = pair%5 == 0
		for tail := range 3 {
			input := strings.Repeat("a", pair%67) + string([]byte{byte(pair >> 8), byte(pair)}) + "\x80\xBF"[:tail] + strings.Repeat("z", pair%3*20)
			if s := text(input); (s != nil) != utf8.ValidString(input) || s != nil && js.ToUTF8(s.Text) != input {
				t.Fatalf("%q is misread", input)
			}
		}
	}
}

func TestToInt32AgreesWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20000 {
		f := math.Ldexp(random.Float64()-0.5, random.IntN(100))
		whole, _ := big.NewFloat(f).Int(nil)
		if want := int32(whole.And(whole, big.NewInt(math.MaxUint32)).Int64()); js.ToInt32(f) != want {
			t.Fatalf("ToInt32(%v) = %d, want %d", f, js.ToInt32(f), want)
		}
	}
	if js.ToInt32(math.NaN())|js.ToInt32(math.Inf(1))|js.ToInt32(math.Inf(-1)) != 0 {
		t.Error("a number that is not finite does not give 0")
	}
}

func TestEveryCodePointComesBack(t *testing.T) {
	mem.Fresh()
	var points []rune
	for point := range rune(0x110000) {
		if !utf16.IsSurrogate(point) {
			points = append(points, point)
		}
	}
	all := string(points)
	s, at := text(all), 0
	for _, want := range utf16.Encode(points) {
		unit, size := js.DecodeUnit(s.Text, at)
		if at += size; unit != int(want) {
			t.Fatalf("got the unit %x, want %x", unit, want)
		}
	}
	if s.UTF8() != all {
		t.Error("the text has changed")
	}
}
