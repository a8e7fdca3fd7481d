package host

import (
	"strings"
	"testing"
	"time"

	"pulse/internal/project"
)

func textFixture(chunks ...string) (fixture project.Fixture) {
	for _, chunk := range chunks {
		fixture.Chunks = append(fixture.Chunks, []byte(chunk))
	}
	return fixture
}

func TestFixtureMatching(t *testing.T) {
	network := NewFixtureFetcher(map[string]project.Fixture{"https://b.test/": textFixture("network")}, nil, strings.Clone)
	fetcher := NewFixtureFetcher(map[string]project.Fixture{
		"https://a.test/x":          textFixture("an", "y"),
		"post https://a.test/x":     textFixture("post"),
		"https://A.test:443":        textFixture("root"),
		"https://a.test/é x?q='#id": textFixture("encoded"),
	}, network, strings.Clone)
	for _, c := range [][3]string{
		{"GET", "https://a.test/x", "any"},
		{"POST", "https://a.test/x", "post"},
		{"HEAD", "https://a.test/x", ""},
		{"GET", "https://a.test/", "root"},
		{"GET", "https://a.test/%C3%A9%20x?q=%27", "encoded"},
		{"GET", "https://b.test/", "network"},
	} {
		if body, err := fetchText(fetcher, FetchRequest{Method: c[0], URL: c[1]}); body != c[2] || err != nil {
			t.Errorf("%s %s gave %q, %v", c[0], c[1], body, err)
		}
	}
	if _, err := fetchText(fetcher, FetchRequest{Method: "GET", URL: "https://a.test/x?y"}); err == nil || IsTimeout(err) {
		t.Errorf("a fetch with no fixture gave %v", err)
	}
}

func TestFixtureFailures(t *testing.T) {
	for _, c := range []struct {
		fixture project.Fixture
		timeout bool
	}{
		{project.Fixture{Kind: project.FixtureTimeout}, true},
		{project.Fixture{Kind: project.FixtureNetworkError}, false},
		{project.Fixture{DelayMs: 3_600_000}, true},
	} {
		fetcher := NewFixtureFetcher(map[string]project.Fixture{"http://a.test/": c.fixture}, nil, strings.Clone)
		_, err := fetchText(fetcher, FetchRequest{Method: "GET", URL: "http://a.test/", Deadline: time.Now().Add(10 * time.Millisecond)})
		if err == nil || IsTimeout(err) != c.timeout {
			t.Errorf("%+v gave %v", c.fixture, err)
		}
	}
}

func TestAMissingFixtureShowsNoSecretInItsURL(t *testing.T) {
	env := LocalEnvironment(project.LocalData{Secrets: project.Variables{"KEY": "a/b+c="}}, project.Limits{}, nil)
	_, err := fetchText(env.Fetcher, FetchRequest{Method: "GET", URL: "https://a.test/?key=a%2Fb%2Bc%3D"})
	if err == nil || !strings.HasSuffix(err.Error(), "https://a.test/?key=<redacted>") {
		t.Errorf("got %v", err)
	}
}
