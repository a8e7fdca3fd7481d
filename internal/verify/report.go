package verify

import (
	"strings"

	"pulse/internal/harness"
	"pulse/internal/terminal"
)

// Failed reports whether any case failed or differed, or any mode could not run.
func (r *Report) Failed() bool { return r.Status != harness.Passed }

// Print writes the table of cases against modes, then each difference and each mode that could not run.
func (r *Report) Print(out *terminal.Printer) {
	out.Diagnostics(r.Warnings)
	r.printTable(out)
	for _, row := range r.Cases {
		for _, result := range row.Results {
			if result.Difference == nil {
				continue
			}
			out.Line()
			out.Line(terminal.Failure.Of(row.Name), " on ", result.Profile)
			if result.Status == Differs {
				result.Difference.Print(out, "  ", result.Against, result.Profile)
			} else {
				result.Difference.Print(out, "  ", "expected", "received")
			}
		}
		if len(row.Varying) > 0 {
			out.Line(terminal.Dim.Of("Not compared in \"" + row.Name + "\", being random: " + strings.Join(row.Varying, ", ")))
		}
	}
	out.Line()
	for _, mode := range r.Modes {
		if mode.Reason != nil {
			out.Line(terminal.Warning.Of(mode.Profile + " cannot run:"))
			out.Error(mode.Reason)
			out.Line()
		}
	}
	for _, release := range r.Releases {
		out.Line("Release gate passed for ", terminal.Bold.Of(release.Profile))
		out.Table("  ", [][]any{{"closure", release.ClosureSHA256}, {"artifact", release.ArtifactSHA256}})
	}
	if r.Failed() {
		out.Line(terminal.Failure.Of("Not verified."))
	} else {
		out.Line(terminal.Green.Of(terminal.Count(len(r.Cases), "case") + " passed alike in " + terminal.Count(len(r.Modes), "mode") + "."))
	}
}

func (r *Report) printTable(out *terminal.Printer) {
	marks := map[string]terminal.Piece{
		harness.Passed: terminal.Green.Of("✓"), harness.Failed: terminal.Red.Of("✗ failed"),
		Differs: terminal.Red.Of("≠ differs"), Unavailable: terminal.Yellow.Of("not run"),
	}
	table := [][]any{{""}}
	for _, mode := range r.Modes {
		table[0] = append(table[0], terminal.Bold.Of(mode.Profile))
	}
	for _, row := range r.Cases {
		cells := []any{row.Name}
		for _, result := range row.Results {
			cells = append(cells, marks[result.Status])
		}
		table = append(table, cells)
	}
	out.Table("", table)
}
