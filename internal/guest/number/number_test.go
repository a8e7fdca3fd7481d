package number

import (
	"encoding/json"
	"fmt"
	"math"
	bigmath "math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pulse/internal/guest/mem"
)

func written(write func(*mem.Buffer)) string {
	var b mem.Buffer
	write(&b)
	defer b.Finish()
	return strings.Clone(b.String())
}

// sample mixes raw bits, short decimals, powers of two and large integers.
func sample(random *rand.Rand) float64 {
	switch random.IntN(5) {
	case 0:
		return float64(random.IntN(1e7)) / math.Pow10(random.IntN(12))
	case 1:
		return math.Ldexp(float64(1+random.IntN(3)), random.IntN(2096)-1074)
	case 2:
		return float64(random.Uint64() >> random.IntN(64))
	case 3:
		return random.Float64() * math.Pow10(random.IntN(50)-25)
	}
	return math.Float64frombits(random.Uint64N(infinityBits))
}

func checkPrinting(t *testing.T, f float64) {
	// encoding/json writes finite numbers as JavaScript does, but for -0.
	want, err := json.Marshal(f + 0)
	if err != nil || f == 0 {
		return
	}
	if got := written(func(b *mem.Buffer) { Append(b, f) }); got != string(want) {
		t.Fatalf("printed %s as %s", want, got)
	}
	checkParsing(t, string(want))
}

func checkParsing(t *testing.T, text string) {
	got, length := Parse(text)
	if length == 0 {
		return
	}
	if want, _ := strconv.ParseFloat(text[:length], 64); math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("parsed %s as %v, want %v", text, got, want)
	}
}

func TestConversionsAgreeWithStrconv(t *testing.T) {
	mem.Fresh()
	random := rand.New(rand.NewPCG(5, 6))
	defer func() { mem.Small = false }()
	for i := range 300_000 {
		mem.Small = i%3 == 0
		f := sample(random)
		checkPrinting(t, f)
		checkParsing(t, strconv.FormatFloat(-f, 'e', random.IntN(25), 64))
	}
}

func TestParsingNearHalfway(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 3000 {
		f := sample(random)
		half := bigmath.NewFloat(f).SetPrec(60)
		half.Add(half, bigmath.NewFloat(math.Nextafter(f, math.MaxFloat64))).SetMantExp(half, -1)
		digits, exponent, _ := strings.Cut(half.Text('e', 790), "e")
		for _, text := range []string{digits, digits + "1", digits[:2+random.IntN(780)]} {
			checkParsing(t, "00"+text+"e"+exponent)
		}
	}
}

func TestRoundedAgreesWithRationals(t *testing.T) {
	mem.Fresh()
	random := rand.New(rand.NewPCG(9, 10))
	defer func() { mem.Small = false }()
	for i := range 10_000 {
		mem.Small = i%2 == 0
		f, tens := sample(random), random.IntN(60)-20
		exact, _ := new(bigmath.Rat).SetString("1e" + strconv.Itoa(tens))
		want := exact.Mul(exact, new(bigmath.Rat).SetFloat64(f)).FloatString(0)
		if got := written(func(b *mem.Buffer) { AppendRounded(b, f, tens, 1) }); got != want {
			t.Fatalf("%v × 10^%d gave %s, want %s", f, tens, got, want)
		}
	}
}

func TestFromString(t *testing.T) {
	nan := math.NaN()
	for text, want := range map[string]float64{
		"": 0, " \n\u00a0\ufeff": 0, "\u2028 12.5e1\t": 125, "-0": math.Copysign(0, -1), "+.5": 0.5, "5.": 5,
		"0x1F": 31, "0o17": 15, "0B101": 5, "0x20000000000001000001": 0x20000000000001000001,
		"-Infinity": math.Inf(-1), "1e999999999999": math.Inf(1), "1e-999999999999": 0, "2.5e-324": 5e-324,
		".": nan, "-": nan, "1e": nan, "0x": nan, "0x ": nan, "-0x1": nan, "0b2": nan, "1 2": nan, "infinity": nan, "1_0": nan,
	} {
		if got := FromString(text); !same(got, want) {
			t.Errorf("Number(%q) = %v, want %v", text, got, want)
		}
	}
}

func same(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) || a != a && b != b }

func TestModAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range 20_000 {
		a, b := -sample(random), sample(random)
		if got, want := Mod(a, b), math.Mod(a, b); !same(got, want) {
			t.Fatalf("%v %% %v = %v, want %v", a, b, got, want)
		}
	}
}

func TestPowIsExactWhereItCanBe(t *testing.T) {
	for k := -307; k <= 308; k++ {
		if want, _ := strconv.ParseFloat("1e"+strconv.Itoa(k), 64); Pow(10, float64(k)) != want {
			t.Errorf("10 ** %d = %v", k, Pow(10, float64(k)))
		}
	}
	for n := 1.0; n < 2000; n++ {
		if Pow(n*n, 1.5) != n*n*n || Pow(n, 0.5) != math.Sqrt(n) || Pow(2, 925-n) != math.Ldexp(1, 925-int(n)) {
			t.Fatalf("a power of %v is inexact", n)
		}
	}
}

func FuzzAppend(f *testing.F) {
	f.Add(0.1)
	f.Fuzz(func(t *testing.T, x float64) {
		mem.Fresh()
		checkPrinting(t, x)
	})
}

func FuzzParse(f *testing.F) {
	f.Add("9007199254740993.0000000000000000000001e-3")
	f.Fuzz(checkParsing)
}

func TestPaddingAroundEachPowerOfTen(t *testing.T) {
	mem.Fresh()
	for power := uint64(1); power <= 1e18; power *= 10 {
		for width := range 27 {
			for _, n := range []uint64{power - 1, power, power + 1, 7*power + power/3} {
				got := written(func(b *mem.Buffer) { b.Append("x"); AppendPadded(b, n, width) })
				if want := fmt.Sprintf("x%0*d", width, n); got != want {
					t.Fatalf("got %s, want %s", got, want)
				}
			}
		}
	}
}
