package calendar

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"pulse/internal/guest/mem"
)

func TestISOAgreesWithGo(t *testing.T) {
	mem.Fresh()
	const furthest = 8_640_000_000_000_000
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		millis := (random.Int64N(2*furthest+1) - furthest) >> random.IntN(20)
		date := time.UnixMilli(millis).UTC()
		year := fmt.Sprintf("%04d", date.Year())
		if date.Year() < 0 || date.Year() > 9999 {
			year = fmt.Sprintf("%+07d", date.Year())
		}
		if got, want := ISO(millis), year+date.Format("-01-02T15:04:05.000Z"); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
