package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReportListsOnlyWhatWasMeasured(t *testing.T) {
	var r report
	figures := r.table("CPU", "Workload", "Node", "Bun", "Other")
	figures.add("a", r.compare("CPU", "Node", "a", 2, 5), r.compare("CPU", "Bun", "a", 3, 2), r.compare("CPU", "Other", "a", 3, 0))
	figures.add("b", absent, absent, absent)
	r.table("Empty", "Workload")
	want := "### CPU\n\n| Workload | Node | Bun |\n| --- | --: | --: |\n| a | 2.50x | 0.67x |\n\n" +
		"### Where a peer wins\n\n- **CPU as a multiple of Bun's:** a 1.50\n\n"
	if got := r.markdown(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRewritingThePageKeepsItsProse(t *testing.T) {
	page, err := os.ReadFile("../docs/performance.md")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "page.md")
	if err := writeFile(path, page); err != nil {
		t.Fatal(err)
	}
	for _, figures := range []string{"old figures\n", "new figures\n"} {
		if err := rewritePage(path, figures); err != nil {
			t.Fatal(err)
		}
	}
	before, _, _ := strings.Cut(string(page), beginMarker)
	_, after, _ := strings.Cut(string(page), endMarker)
	if got, _ := os.ReadFile(path); string(got) != before+beginMarker+"\nnew figures\n"+endMarker+after {
		t.Errorf("the page is now\n%s", got)
	}
}

func TestInputsHaveTheSizesInTheirNames(t *testing.T) {
	for want, input := range map[int][]byte{1e3: order(), 60e3: catalogue()} {
		if got := len(input); got < want*95/100 || got > want*110/100 {
			t.Errorf("%d bytes, want about %d", got, want)
		}
	}
}
