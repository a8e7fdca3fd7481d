package lower

import (
	"math/rand/v2"
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/web"
)

func TestAReadyURLIsWhatTheGuestWouldSend(t *testing.T) {
	random, ready := rand.New(rand.NewPCG(1, 2)), 0
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	part := func() string { return pick("a", "B", ".", "/", "?", "%2e", "#", "'", " ", "\\", "é", "@", ":") }
	for range 20_000 {
		url := pick("http", "https", "HTTP", "ws") + "://" + pick("a.test", "a.test", part()) + pick("", ":80", ":81", ":081", ":", ":70000") + "/" + part() + part()
		if !isReadyURL(url, nil) {
			continue
		}
		ready++
		request := web.Open(0)
		if sent := web.Fetch(0, js.FromUTF8(url)).Key; sent != url {
			t.Fatalf("%q is sent as %q", url, sent)
		}
		request.Close()
	}
	if ready < 100 || isReadyURL("http://a.test/", []string{}) || !isReadyURL("http://a.test/", []string{"http://a.test"}) {
		t.Errorf("%d URLs were ready, or the origins were not heeded", ready)
	}
}
