package sha256

import (
	"crypto/hmac"
	stdsha "crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"strings"
	"testing"

	"pulse/internal/guest/mem"
)

// The vectors are those of FIPS 180-4's examples and of RFC 4231.
func TestVectors(t *testing.T) {
	mem.Fresh()
	for _, c := range []struct{ got, want string }{
		{Sum(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
		{Sum("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
		{Sum(strings.Repeat("a", 1e6)), "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"},
		{HMAC(strings.Repeat("\x0b", 20), "Hi There"), "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7"},
		{HMAC("Jefe", "what do ya want for nothing?"), "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"},
		{
			HMAC(strings.Repeat("\xaa", 131), "Test Using Larger Than Block-Size Key - Hash Key First"),
			"60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54",
		},
	} {
		if got := hex.EncodeToString([]byte(c.got)); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestEveryLengthAgreesWithGo(t *testing.T) {
	mem.Fresh()
	data := make([]byte, 300)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(data)
	for n := range len(data) {
		key, message := data[n/2:n], data[:n]
		want := hmac.New(stdsha.New, key)
		want.Write(message)
		digest := stdsha.Sum256(message)
		if Sum(string(message)) != string(digest[:]) || HMAC(string(key), string(message)) != string(want.Sum(nil)) {
			t.Fatalf("differs at length %d", n)
		}
	}
}
