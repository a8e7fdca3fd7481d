package pattern

import (
	"flag"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pulse/internal/difftest/random"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/regex"
	"pulse/internal/oracle"
)

var patternCount = flag.Int("patterns", 8000, "how many random patterns to compare with Node")

type execCase struct {
	Pattern, Flags string
	Subjects       [][]uint16
}

// groupEnds gives the ends of all groups in units, or none without a match.
func groupEnds(program string, units []uint16) []int {
	mem.Fresh()
	text := mem.NewBuffer()
	for _, unit := range units {
		text.Advance(js.EncodeUnit(text.Reserve(3), int(unit)))
	}
	subject, ends := text.Finish(), []int{}
	if !regex.Search(program, subject, 0, regex.Flags(program)&regex.Sticky != 0) {
		return ends
	}
	for group := range regex.Groups(program) {
		start, end := regex.Group(group)
		if start >= 0 {
			start, end = js.CountUnits(subject[:start]), js.CountUnits(subject[:end])
		}
		ends = append(ends, start, end)
	}
	return ends
}

func compareWithNode(t *testing.T, cases []execCase) {
	t.Helper()
	var want [][][]int
	if err := oracle.Ask("testdata/exec.ts", cases, &want); err != nil {
		t.Fatal(err)
	}
	failures := 0
	for i, c := range cases {
		program, err := Compile(c.Pattern, c.Flags)
		if (err != nil) != (want[i] == nil) {
			t.Errorf("/%s/%s: error %v, and Node gives %v", c.Pattern, c.Flags, err, want[i])
			failures++
			continue
		}
		for j, ends := range want[i] {
			if got := groupEnds(program, c.Subjects[j]); !slices.Equal(got, ends) {
				t.Errorf("/%s/%s on %+q: got %v, want %v", c.Pattern, c.Flags, string(utf16.Decode(c.Subjects[j])), got, ends)
				failures++
				break
			}
		}
		if failures > 20 {
			t.FailNow()
		}
	}
}

func TestRandomPatternsAgreeWithNode(t *testing.T) {
	cases := make([]execCase, *patternCount)
	for seed := range cases {
		source, c := random.New(uint64(seed)), &cases[seed]
		c.Flags = source.Flags()
		if c.Pattern = source.Pattern(c.Flags, 2); seed%3 == 0 {
			c.Pattern = source.PatternScraps()
		}
		for range 6 {
			c.Subjects = append(c.Subjects, source.Subject())
		}
	}
	compareWithNode(t, cases)
}

func TestChosenPatternsAgreeWithNode(t *testing.T) {
	var cases []execCase
	for pattern, subject := range map[string]string{
		`(z)((a+)?(b+)?(c))*`: "zaacbbbcac", `(a*)*`: "b", `(a*)b\1+`: "baaaac", `(?=(a+))a*b\1`: "baaabac",
		`(.*?)a(?!(a+)b\2c)\2(.*)`: "baaabaac", `(?<=(\d+)(\d+))$`: "1053", `(?<=\1(a))b`: "aab", `\k<x>(?<x>a)`: "a",
		`(?<\u{1d4d1}\u0062>.)\k<𝓑b>`: "aa", `\s+$`: " a  b \u00a0\u1680\u2003\u2029\u202f\u205f\u3000\ufeff", `[\d-a]+`: "b-a1",
		`\c`: `\c`, `[\c_]`: "\x1f", `a{,2}`: "a{,2}", `\8\18\377`: "8\x018ÿ", `(?=a)*a`: "a", `(?:a|ab)(?:c|bcd)d*`: "abcd",
		`(a|b)*c`: strings.Repeat("ab", 5000) + "c", `(ſ)\1`: "ſS", `\b.`: " K", `\W`: "ſK-", `a{99999999999}`: "a", `(?:){3}a`: "a",
		`\B`: "b😀a", `(\1a*)\B`: "k😀a",
	} {
		for _, flags := range []string{"", "i", "u", "iu", "m"} {
			cases = append(cases, execCase{pattern, flags, [][]uint16{utf16.Encode([]rune(subject))}})
		}
	}
	compareWithNode(t, cases)
}

func TestLimitsAreNamed(t *testing.T) {
	for _, c := range []struct{ pattern, flags, want string }{
		{"a", "d", "flags d and v"},
		{"a", "gg", "invalid flags"},
		{strings.Repeat("(", 100000), "", "too many groups"},
		{strings.Repeat("(?:", 10000), "", "nested too deeply"},
		{strings.Repeat("a", 1<<20), "", "too large"},
		{`\p{Klingon}`, "u", "unknown Unicode property"},
	} {
		if _, err := Compile(c.pattern, c.flags); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("/%.20s/%s: got %v, want %q", c.pattern, c.flags, err, c.want)
		}
	}
}

func TestBacktrackingCountsAgainstSteps(t *testing.T) {
	defer js.Resume(1 << 62)
	for pattern, runsOut := range map[string]bool{`(a+)+b`: true, `(?:a|a)*b`: true, `a+b`: false, `(\w+)@`: false} {
		program, err := Compile(pattern, "")
		if err != nil {
			t.Fatal(err)
		}
		mem.Fresh()
		js.Resume(100_000)
		trapped := mem.Traps(func() { regex.Test(program, mem.Clone(strings.Repeat("a", 50_000))) })
		if trapped != runsOut || trapped && mem.Aborted != mem.OutOfSteps {
			t.Errorf("/%s/: trapped %v, for reason %d", pattern, trapped, mem.Aborted)
		}
	}
}

func TestPropertiesNamedIn(t *testing.T) {
	var got []string
	for table := PropertiesNamedIn([]string{`[\p{Lu}x]`, "sc=Grek", "{nothing}"}); table != ""; {
		var names string
		names, _, table = regex.NextProperty(table)
		got = append(got, names[:strings.IndexByte(names, '}')+1])
	}
	if want := []string{"{Lu}", "{sc=Greek}"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// sharedSyntax admits the patterns that mean the same to Go, on lines of printable ASCII.
// It has no repeated group, since the two treat an empty turn differently.
var sharedSyntax = regexp.MustCompile(`^(?:[()|^$]|\\[bB]|(?:[a-z .]|\\[dwsDWS.]|\[\^?(?:[a-z]|a-z|\\d)+\])(?:(?:[*+?]|\{[0-9](?:,[0-9]?)?\})\??)?)*$`)

func FuzzAgreesWithGo(f *testing.F) {
	f.Add(`(a+?|[^b]{2,})\b.*c$`, "xaa bc")
	f.Add(`(?<n>[\u{1F600}-\k]\p{`, "😀")
	f.Fuzz(func(t *testing.T, pattern, subject string) {
		units := utf16.Encode([]rune(subject))
		defer js.Resume(1 << 62)
		for _, flags := range []string{"iu", ""} {
			program, err := Compile(pattern, flags)
			var got []int
			js.Resume(100_000)
			if err != nil || mem.Traps(func() { got = groupEnds(program, units) }) || flags != "" {
				continue
			}
			peer, err := regexp.Compile(pattern)
			if err != nil || !sharedSyntax.MatchString(pattern) || strings.ContainsFunc(subject, func(c rune) bool { return c < ' ' || c > '~' }) {
				continue
			}
			if want := peer.FindStringSubmatchIndex(subject); !slices.Equal(got, want) {
				t.Errorf("/%s/ on %q: got %v, want %v", pattern, subject, got, want)
			}
		}
	})
}
