package script

import (
	"strings"
	"testing"
	"time"

	"pulse/internal/diag"
	"pulse/internal/project/projecttest"
)

func TestAModuleThatNeverEndsIsStopped(t *testing.T) {
	for _, source := range []string{"for (;;) {}", "export default { get key() { for (;;) {} } }"} {
		root := projecttest.Write(t, map[string]string{"loop.ts": source})
		result := Evaluate(Options{Root: root, Path: "loop.ts", Code: diag.ConfigInvalid, Timeout: 20 * time.Millisecond}, func(m *Module) {
			m.Default.Get("key")
		})
		if len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, "did not finish within 20ms") {
			t.Errorf("%s: got %v", source, result.Diagnostics)
		}
	}
}

func TestEncodingsGiveWhatTheWebDoes(t *testing.T) {
	root := projecttest.Write(t, map[string]string{"a.ts": "export default [btoa('é:'), atob('6To='), [...new TextEncoder().encode('é')]]"})
	var got string
	result := Evaluate(Options{Root: root, Path: "a.ts"}, func(m *Module) { got = string(m.Default.JSON()) })
	if got != `["6To=","é:",[195,169]]` {
		t.Errorf("got %s, %v", got, result.Diagnostics)
	}
}
