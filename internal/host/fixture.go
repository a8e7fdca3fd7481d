package host

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"pulse/internal/project"
)

// NewFixtureFetcher answers from fixtures keyed "METHOD URL" or "URL", preferring a key that
// names the method. Other requests go to network, or fail as network errors when that is nil.
// Such an error names the URL, as redact shows it.
func NewFixtureFetcher(fixtures map[string]project.Fixture, network Fetcher, redact func(string) string) Fetcher {
	fetcher := &fixtureFetcher{fixtures: make(map[fixtureKey]*project.Fixture, len(fixtures)), network: network, redact: redact}
	for key, fixture := range fixtures {
		method, address, found := strings.Cut(key, " ")
		if !found || !IsToken(method) {
			method, address = "", key
		}
		fetcher.fixtures[fixtureKey{strings.ToUpper(method), comparableURL(address)}] = &fixture
	}
	return fetcher
}

type fixtureKey struct{ method, url string }

type fixtureFetcher struct {
	fixtures map[fixtureKey]*project.Fixture
	network  Fetcher
	redact   func(string) string
}

func (f *fixtureFetcher) Fetch(request *FetchRequest) (*FetchResponse, error) {
	address := comparableURL(request.URL)
	fixture := cmp.Or(f.fixtures[fixtureKey{request.Method, address}], f.fixtures[fixtureKey{"", address}])
	if fixture == nil {
		if f.network != nil {
			return f.network.Fetch(request)
		}
		return nil, fmt.Errorf("no fixture matches %s %s", request.Method, f.redact(request.URL))
	}
	if request.Stream != nil {
		if _, err := io.Copy(io.Discard, request.Stream); err != nil {
			return nil, err
		}
	}
	delay := time.Duration(fixture.DelayMs) * time.Millisecond
	if left := time.Until(request.Deadline); !request.Deadline.IsZero() && delay > left {
		time.Sleep(left)
		return nil, os.ErrDeadlineExceeded
	}
	time.Sleep(delay)
	switch fixture.Kind {
	case project.FixtureTimeout:
		return nil, os.ErrDeadlineExceeded
	case project.FixtureNetworkError:
		return nil, errors.New("the fixture is a network error")
	}
	return fixtureResponse(fixture, request.Method), nil
}

func fixtureResponse(fixture *project.Fixture, method string) *FetchResponse {
	response := &FetchResponse{Status: cmp.Or(fixture.Status, 200), Headers: HeadersOf(fixture.Headers)}
	var chunks []io.Reader
	if !statusHasNoBody(response.Status) {
		for _, chunk := range fixture.Chunks {
			response.Length += int64(len(chunk))
			chunks = append(chunks, bytes.NewReader(chunk))
		}
	}
	if len(chunks) > 1 {
		response.Length = -1
	}
	if method == "HEAD" {
		chunks = nil
	}
	response.Body = ReadyBody(io.MultiReader(chunks...))
	return response
}

// comparableURL makes a URL as its author wrote it equal to the same URL as Fetch sends it.
func comparableURL(address string) string {
	address, _, _ = strings.Cut(address, "#")
	origin, target, err := splitURL(address)
	if err != nil {
		return address
	}
	origin = strings.ToLower(origin)
	if strings.HasPrefix(origin, "https:") {
		origin = strings.TrimSuffix(origin, ":443")
	} else {
		origin = strings.TrimSuffix(origin, ":80")
	}
	return origin + percentEncode(target, ` "'<>^{|}`+"`")
}

// percentEncode escapes the given characters and all that are not printable ASCII.
func percentEncode(text, special string) string {
	var encoded strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || strings.IndexByte(special, c) >= 0 {
			fmt.Fprintf(&encoded, "%%%02X", c)
		} else {
			encoded.WriteByte(c)
		}
	}
	return encoded.String()
}
