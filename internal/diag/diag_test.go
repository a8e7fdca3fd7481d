package diag

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestPositionsCountAsEditorsDo(t *testing.T) {
	source := &Source{Text: "\uFEFFa😀b\r\nc\rd\n"}
	for offset, want := range map[int]Position{0: {1, 1}, 3: {1, 1}, 8: {1, 4}, 11: {2, 1}, 13: {3, 1}, 15: {4, 1}, 99: {4, 1}} {
		if got := source.Position(offset); got != want {
			t.Errorf("offset %d is at %v, want %v", offset, got, want)
		}
	}
}

func TestAListFailsWithItsDiagnosticsInOrderAndOnce(t *testing.T) {
	source := &Source{Path: "a.ts", Text: "x\ny"}
	var list List
	list.Warnf(ConfigKeyUnknown, Span{}, "w").Hint = "h"
	if list.Err() != nil {
		t.Fatal("a warning failed the list")
	}
	for _, start := range []int{2, 0, 2} {
		list.Errorf(NameUnknown, Span{Source: source, Start: start}, "m").Hint = "h"
	}
	got, _ := json.Marshal(From(list.Err()).Diagnostics)
	const unknown = `{"code":"PULSE_NAME_UNKNOWN","severity":"error","message":"m","remediation":"h","file":"a.ts","position":`
	want := `[{"code":"PULSE_CONFIG_KEY_UNKNOWN","severity":"warning","message":"w","remediation":"h"},` +
		unknown + `{"line":1,"column":1}},` + unknown + `{"line":2,"column":1}}]`
	if string(got) != want || From(list.Err()).Exit() != ExitCompile {
		t.Errorf("got %s", got)
	}
}

func TestDidYouMeanOffersOnlyLikelyTypos(t *testing.T) {
	members := []string{"fetch", "parallel", "param", "kv"}
	for typed, want := range map[string]string{"fecth": `Did you mean "fetch"?`, "Paralel": `Did you mean "parallel"?`, "database": "", "db": ""} {
		if got := DidYouMean(typed, members); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestAPanicBecomesAnErrorThatNamesItsPlace(t *testing.T) {
	failure := From(Contain(func() error { panic("broken") }))
	if failure.Code != Internal || !strings.HasPrefix(failure.Message, "broken\nin pulse/internal/diag.TestAPanic") {
		t.Errorf("got %v", failure)
	}
}
