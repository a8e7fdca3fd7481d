package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	absent      = "–"
	beginMarker = "<!-- `make bench-docs` writes from here -->\n"
	endMarker   = "<!-- to here -->\n"
)

// report gathers a run's figures.
type report struct {
	tables []*table
	sizes  [][]string
	// defeats lists, for each measure and peer, the workloads on which the peer is ahead.
	defeats map[string][]string
}

type table struct {
	title  string
	header []string
	rows   [][]string
}

// table adds a table to the report.
func (r *report) table(title string, header ...string) *table {
	t := &table{title: title, header: header}
	r.tables = append(r.tables, t)
	return t
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// markdown leaves out the rows and columns that hold no figure, and is empty if that is all of them.
func (t *table) markdown() string {
	measured := func(cell string) bool { return cell != absent }
	rows := slices.DeleteFunc(slices.Clone(t.rows), func(row []string) bool { return !slices.ContainsFunc(row[1:], measured) })
	if len(rows) == 0 {
		return ""
	}
	rule := slices.Repeat([]string{"--:"}, len(t.header))
	rule[0] = "---"
	text := "### " + t.title + "\n\n"
	for _, row := range slices.Concat([][]string{t.header, rule}, rows) {
		for column, cell := range row {
			if slices.ContainsFunc(rows, func(row []string) bool { return measured(row[column]) }) {
				text += "| " + cell + " "
			}
		}
		text += "|\n"
	}
	return text + "\n"
}

// figure prints three significant digits, or all those before the point. Zero means not measured.
func figure(value float64) string {
	switch {
	case value == 0:
		return absent
	case value < 10:
		return strconv.FormatFloat(value, 'f', 2, 64)
	case value < 100:
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return message.NewPrinter(language.English).Sprintf("%.0f", value)
}

// compare gives how many times as much the peer spends as Pulse, and notes the case if the peer wins.
func (r *report) compare(measure, peerName, workload string, pulse, peer float64) string {
	if pulse == 0 || peer == 0 {
		return absent
	}
	if peer < pulse {
		if r.defeats == nil {
			r.defeats = map[string][]string{}
		}
		match := measure + " as a multiple of " + peerName + "'s"
		r.defeats[match] = append(r.defeats[match], workload+" "+figure(pulse/peer))
	}
	return figure(peer/pulse) + "x"
}

// noteSizes records the sizes of an app's modules, of which any may not have been built.
func (r *report) noteSizes(app string, modules ...string) {
	cells := []string{app}
	for _, module := range modules {
		size := 0.0
		if info, err := os.Stat(module); err == nil {
			size = float64(info.Size())
		}
		cells = append(cells, figure(size))
	}
	if !slices.ContainsFunc(r.sizes, func(row []string) bool { return row[0] == app }) {
		r.sizes = append(r.sizes, cells)
	}
}

func (r *report) markdown() (text string) {
	for _, t := range r.tables {
		text += t.markdown()
	}
	sizes := table{"Module sizes, in bytes", []string{"App", "Portable", fastlyNative, honoFastly}, r.sizes}
	text += sizes.markdown()
	if len(r.defeats) == 0 {
		return text
	}
	text += "### Where a peer wins\n\n"
	for _, match := range slices.Sorted(maps.Keys(r.defeats)) {
		text += "- **" + match + ":** " + strings.Join(r.defeats[match], ", ") + "\n"
	}
	return text + "\n"
}

// setting describes the machine, the versions and the length of the rounds.
func (r *run) setting() string {
	processor, _ := procField("/proc/cpuinfo", "model name")
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	viceroy, _ := r.output(".", r.viceroy, "--version")
	versions := []string{runtime.Version(), "Node " + nodeVersion, "QuickJS " + quickJSVersion, viceroy}
	var manifest struct{ Dependencies map[string]string }
	text, _ := os.ReadFile("bench/package.json")
	_ = json.Unmarshal(text, &manifest) // npm has read it.
	for name, version := range manifest.Dependencies {
		versions = append(versions, name+" "+version)
	}
	slices.Sort(versions[len(versions)-len(manifest.Dependencies):])
	return fmt.Sprintf("Measured on %d cores of an %s (Linux %s, %s), as the median of %d rounds of %v with %d connections.\n\nVersions: %s.",
		runtime.NumCPU(), processor, regexp.MustCompile(`^\d+\.\d+`).Find(kernel), runtime.GOARCH, r.rounds, r.round, connections, strings.Join(versions, ", "))
}

// rewritePage replaces what stands between the markers.
func rewritePage(path, figures string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), beginMarker)
	_, after, found := strings.Cut(rest, endMarker)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", path, beginMarker, endMarker)
	}
	return writeFile(path, []byte(before+beginMarker+"\n"+figures+endMarker+after))
}
