package gzip_test

import (
	"bytes"
	reference "compress/gzip"
	"math/rand/v2"
	"testing"

	"pulse/internal/abi"
	"pulse/internal/guest/gzip"
	"pulse/internal/guest/mem"
)

func sample(random *rand.Rand) []byte {
	var plain []byte
	for size, alphabet := random.IntN(1<<random.IntN(18)), 1+random.IntN(256); len(plain) < size; {
		if start := random.IntN(len(plain) + 1); random.IntN(8) == 0 {
			plain = append(plain, plain[start:min(len(plain), start+random.IntN(400))]...)
		}
		plain = append(plain, byte(random.IntN(alphabet)))
	}
	return plain
}

func encode(t *testing.T, plain []byte, random *rand.Rand) []byte {
	var encoded bytes.Buffer
	writer, _ := reference.NewWriterLevel(&encoded, random.IntN(12)-2)
	if random.IntN(3) == 0 {
		writer.Name, writer.Comment, writer.Extra = "name", "comment", []byte{1, 0, 2}
	}
	if _, err := writer.Write(plain); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func decode(encoded []byte, limit int) (string, int) {
	mem.Fresh()
	return gzip.Decode(mem.Clone(string(encoded)), limit)
}

func TestDecodesWhatGoEncodes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		var plain, encoded []byte
		for range 1 + round%2 {
			member := sample(random)
			plain, encoded = append(plain, member...), append(encoded, encode(t, member, random)...)
		}
		if got, outcome := decode(encoded, len(plain)); outcome != abi.Done || got != string(plain) {
			t.Fatalf("round %d: outcome %d, %d of %d bytes", round, outcome, len(got), len(plain))
		}
		if _, outcome := decode(encoded, len(plain)-1); len(plain) > 0 && outcome != abi.TooLarge {
			t.Fatalf("round %d: outcome %d past the limit", round, outcome)
		}
	}
}

func TestDamageIsNeverOtherBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 2000 {
		plain := sample(random)
		plain = plain[:min(len(plain), 600)]
		encoded := encode(t, plain, random)
		if _, outcome := decode(encoded[:random.IntN(len(encoded))], 1<<20); outcome != abi.Undecodable {
			t.Fatalf("round %d: a cut body has the outcome %d", round, outcome)
		}
		encoded[random.IntN(len(encoded))] ^= 1 << random.IntN(8)
		if got, outcome := decode(encoded, 1<<20); outcome == abi.Done && got != string(plain) {
			t.Fatalf("round %d: a changed bit gave other bytes", round)
		}
	}
}
