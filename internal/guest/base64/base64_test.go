package base64

import (
	"encoding/base64"
	"testing"

	"pulse/internal/guest/mem"
)

func FuzzAgreesWithGo(f *testing.F) {
	for _, seed := range []string{"", "a", "ab", "abc", "\xfb\xff\xfe", "aGk=", "aGk", "aQ==", "aQ=", "a===", "====", "-_-_", "+/+/", "aaaaa"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		mem.Fresh()
		for url, encoding := range map[bool]*base64.Encoding{false: base64.StdEncoding, true: base64.RawURLEncoding} {
			encoded := Encode(text, url)
			if want := encoding.EncodeToString([]byte(text)); encoded != want {
				t.Errorf("Encode(%q, %v) = %q, want %q", text, url, encoded, want)
			}
			if data, ok := Decode(encoded, url); !ok || data != text {
				t.Errorf("Decode(%q, %v) = %q, %v", encoded, url, data, ok)
			}
			if data, ok := Decode(text, url); ok {
				padded, paddedErr := encoding.WithPadding('=').DecodeString(text)
				bare, bareErr := encoding.WithPadding(base64.NoPadding).DecodeString(text)
				if (paddedErr != nil || string(padded) != data) && (bareErr != nil || string(bare) != data) {
					t.Errorf("Decode(%q, %v) accepts what Go does not: %q", text, url, data)
				}
			}
		}
	})
}
