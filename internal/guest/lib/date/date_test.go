package date_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"pulse/internal/guest/nodetest"
)

const datePieces = "2024|1970|+002024|-000001|-000000|0|1|02|12|13|24|29|31|32|59|60|99|123|0530|1234567890|-|-|/|:|:|.|,| | | |T|Z|+|" +
	"jan|February|Dec|Tue|am|PM|GMT|utc|EST|pdt|(x)|(|)|soon|é|\u00a0|10:30|10:30:15|2024-02-29"

func someTime(random *rand.Rand) float64 {
	return []float64{random.Float64() * 4e12, random.NormFloat64() * 5e15, random.NormFloat64() * 6e13, 8.64e15, -8.64e15, nodetest.Number(random)}[random.IntN(6)]
}

// someText gives a date in a usual format, often damaged, or a jumble of pieces.
func someText(random *rand.Rand) string {
	layouts := []string{
		time.RFC3339, time.RFC3339Nano, time.RFC1123, time.RFC1123Z, time.RFC850, time.ANSIC, time.DateTime, time.DateOnly, "2006-01",
		"2006-01-02T15:04", "2006-01-02T15:04:05-0700", "1/2/06 3:04 PM", "January 2, 2006", "Mon Jan 02 2006 15:04:05 GMT-0700 (MST)",
	}
	zone := time.FixedZone("EST", (random.IntN(48)-24)*1800)
	text := time.UnixMilli(random.Int64N(4e12)).In(zone).Format(layouts[random.IntN(len(layouts))])
	at := random.IntN(len(text) + 1)
	switch random.IntN(4) {
	case 0:
		return text
	case 1:
		return nodetest.Text(random, 8, datePieces)
	}
	return text[:at] + nodetest.Text(random, 2, datePieces) + text[min(at+random.IntN(5), len(text)):]
}

func TestDateIsNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	someField := func() any {
		if random.IntN(12) == 0 {
			return []any{nil, "7", nodetest.Number(random)}[random.IntN(3)]
		}
		return []float64{float64(random.IntN(130) - 20), float64(1900 + random.IntN(200)), random.Float64() * 12}[random.IntN(3)]
	}
	var calls []nodetest.Call
	for _, b := range nodetest.Builtins("date") {
		add := func(args ...any) { calls = append(calls, nodetest.Call{Builtin: b, Args: args}) }
		for range 300 {
			args := []any{someField()}
			if b.Kind == "method" || b.Name == "Date/1" {
				args[0] = someTime(random)
			}
			for range nodetest.Arity(b, 1+random.IntN(8)) - 1 {
				args = append(args, someField())
			}
			add(args...)
		}
		for i := 0; i < 15_000 && (b.Name == "Date.parse" || b.Name == "Date/1"); i++ {
			add(someText(random))
		}
	}
	nodetest.Compare(t, calls, nil)
}
