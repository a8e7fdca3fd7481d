package url

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/oracle"
)

var urlCount = flag.Int("urls", 20000, "how many random URLs to compare with Node")

var setters = map[string]func(*URL, *js.String){
	"href": SetHref, "protocol": SetProtocol, "username": SetUsername, "password": SetPassword, "host": SetHost,
	"hostname": SetHostname, "port": SetPort, "pathname": SetPathname, "search": SetSearch, "hash": SetHash,
}

type parseCase struct{ Input, Base, Setter, Value string }

// pieces lists the choices for each part of a URL in turn.
var pieces = [][]string{
	{"http:", "https:", "http:", "HTTPS:", "", "", "ftp:", "ws:", "file:", "a+b:", " http:", "blob:https:"},
	{"//", "//", "//", "", "/", `\\`, "///"},
	{"", "", "", "u@", "u:p@", ":@", "a@b:c:é@", ":p@"},
	{
		"h.test", "H.Test.", "h", "localhost", "", "1.2.3.4", "1.2.3.4.", "0x7F.1", "0300.0250.1", "4294967295", "4294967296", "1.2.3.256", "1.2.3.4.5",
		"a.09", "a.0x", "1..2", "a_b", "a b", "%41%2e", "%", "a%2fb", "a|b", "a\tb", "[::]", "[::1]", "[1:0:0:2:0:0:0:3]", "[1:2:3:4:5:6:7:8]", "[1:2:3:4:5:6:7::]",
		"[0:0:1:0:0:AB:0:0]", "[::1.2.3.4]", "[::1.2.3.04]", "[1:2:3:4:5:6:1.2.3.4]", "[1::2::3]", "[:1]", "[1:]", "[::12345]", "[1:2:3:4::5:6:7:8]", "[::1", "[]",
	},
	{"", "", "", ":", ":80", ":443", ":0081", ":65535", ":65536", ":8x", ":-1"},
	{"", "/", "/a", "/a/b/", "//", "/.", "/..", "/%2E%2e", `\b`, "/é😀", "/a b", "/%zz", "/{`|^}"},
	{"", "", "/c", "/../d", "/./", "/..", "//e", " "},
	{"", "", "?", "?a=1", `?'" <é>\?`},
	{"", "", "#", "#f", "#`<é> #?\x01", " \n"},
}

func randomText(random *rand.Rand, from, to int) string {
	var text strings.Builder
	for _, choices := range pieces[from:to] {
		text.WriteString(choices[random.IntN(len(choices))])
	}
	return text.String()
}

func str(text string) *js.String { return js.FromUTF8(mem.Clone(text)) }

func parts(u *URL) string {
	return strings.Join([]string{Href(u).Text, Origin(u).Text, Host(u).Text, Port(u).Text, u.path, Search(u).Text, Hash(u).Text}, " | ")
}

// run gives what testdata/parse.ts does, and the message of what was thrown.
func (c parseCase) run() (seen []string, thrown string) {
	mem.Fresh()
	base := js.Undefined
	if c.Base != "" {
		base = str(c.Base).Value()
	}
	if mem.Try(func() {
		u := Construct(str(c.Input).Value(), base)
		seen = append(seen, parts(u))
		setters[c.Setter](u, str(c.Value))
		seen = append(seen, parts(u))
	}) {
		thrown = js.ErrorText(js.Catch()).Text
	}
	return seen, thrown
}

// nodeStrays reports the cases in which some versions of Node leave the standard.
func (c parseCase) nodeStrays(got, want []string) bool {
	if len(got) == 0 || len(want) == 0 {
		return false
	}
	web := strings.HasPrefix(got[0], "http")
	if got[0] != want[0] {
		return !web && strings.Contains(strings.ToLower(c.Input), "/%2e%2e") || !web && strings.Contains(c.Input, "/..")
	}
	port := c.Value
	if c.Setter == "host" {
		_, port, _ = strings.Cut(port, ":")
	}
	return !web || strings.Contains(want[len(want)-1], "| null |") || strings.IndexAny(port, "0123456789") > 0 && (c.Setter == "port" || c.Setter == "host" && c.Value[0] != '[')
}

func TestRandomURLsAgreeWithNode(t *testing.T) {
	random, names := rand.New(rand.NewPCG(1, 2)), slices.Sorted(maps.Keys(setters))
	bases := []string{"", "", "https://u:p@b.test:81/x/y?q#f", "http://b.test", "a+b://b/x/y", "file:///x/y"}
	cases := make([]parseCase, *urlCount)
	for i := range cases {
		from := random.IntN(len(pieces))
		cases[i] = parseCase{
			Input:  randomText(random, max(0, random.IntN(24)-16), len(pieces)),
			Base:   bases[random.IntN(len(bases))],
			Setter: names[random.IntN(len(names))],
			Value:  randomText(random, from, min(from+1+random.IntN(3), len(pieces))),
		}
	}
	var want [][]string
	if err := oracle.Ask("testdata/parse.ts", cases, &want); err != nil {
		t.Fatal(err)
	}
	failures := 0
	for i, c := range cases {
		got, thrown := c.run()
		if !slices.Equal(got, want[i]) && !strings.HasSuffix(thrown, "not supported") && !c.nodeStrays(got, want[i]) {
			t.Errorf("%q\n got %q\nwant %q", c, got, want[i])
			if failures++; failures == 25 {
				return
			}
		}
	}
}

func TestWhatIsNotExactIsRefusedByName(t *testing.T) {
	for input, want := range map[string]string{
		"https://münchen.test": "International domain", "https://a.XN--mnchen-3ya.test": "International domain",
		"https://%C3%A9": "International domain", "file:///c:/a": "drive letter",
	} {
		if _, thrown := (parseCase{Input: input, Setter: "hash"}).run(); !strings.Contains(thrown, want) {
			t.Errorf("%s: threw %q, want %q", input, thrown, want)
		}
	}
}

func TestForInIsRefusedByName(t *testing.T) {
	mem.Fresh()
	for _, class := range []*js.Class{&Class, &ParamsClass} {
		if !mem.Try(func() { js.IterateKeys(js.NewInstance(class, 0).Value()) }) {
			t.Fatalf("the keys of a %s were listed", class.Name.Text)
		}
		if thrown := js.ToString(js.Catch()).Text; !strings.HasPrefix(thrown, "TypeError: for...in") {
			t.Errorf("threw %q", thrown)
		}
	}
}
