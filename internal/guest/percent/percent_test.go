package percent

import (
	"net/url"
	"testing"
	"unicode/utf8"

	"pulse/internal/guest/mem"
)

func FuzzAgreesWithGo(f *testing.F) {
	for _, seed := range []string{"", "a b+c", "%", "%4", "%41%c3%A9", "%zz", "%ff", "é😀", "\xed\xa0\x80", "\xf0\x9f\x98", "\xe0\x80\x80", "\xf4\x90\x80\x80"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		mem.Fresh()
		want, err := url.PathUnescape(text)
		if got, ok := Decode(text); ok != (err == nil && utf8.ValidString(want)) || ok && got != want {
			t.Errorf("Decode(%q) = %q, %v", text, got, ok)
		}
		if got, err := url.QueryUnescape(Encode(text, &Form)); err != nil || got != text {
			t.Errorf("Encode(%q) decodes to %q, %v", text, got, err)
		}
		if got := RepairUTF8(text); !utf8.ValidString(got) || (got == text) != utf8.ValidString(text) {
			t.Errorf("RepairUTF8(%q) = %q", text, got)
		}
	})
}

func TestResolveDots(t *testing.T) {
	mem.Fresh()
	for path, want := range map[string]string{
		"/": "/", "/.": "/", "/..": "/", "/a/..": "/", "/a/b/../c": "/a/c", "/a/%2E%2e/b/%2e": "/b/",
		"/a//../b": "/a/b", "/.../a.b/%2f": "/.../a.b/%2f", "/../../a/": "/a/",
	} {
		if got := ResolveDots(path); got != want {
			t.Errorf("ResolveDots(%q) = %q, want %q", path, got, want)
		}
	}
}
