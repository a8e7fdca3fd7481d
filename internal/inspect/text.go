package inspect

import (
	"strings"

	"pulse/internal/plan"
	"pulse/internal/terminal"
)

// Print writes the entries in order, each with its effects, and then what the app needs and weighs.
func (r *Report) Print(out *terminal.Printer) {
	out.Diagnostics(r.Warnings)
	out.Line(terminal.Bold.Of(r.Project.Entry), " on ", terminal.Bold.Of(r.Project.Profile), " (", r.Project.Provider, ", ", r.Project.Target, ")")
	out.Line()
	var rows [][]any
	for _, f := range r.flows() {
		style := terminal.Yellow
		if f.Kind == plan.Route {
			style = terminal.Green
		}
		rows = append(rows, []any{style.Of(f.Label), terminal.Bold.Of(f.Path), strings.Join(f.Answers, ", "), terminal.Dim.Of(f.Place)})
		for _, w := range f.Waits {
			for _, line := range w.lines() {
				rows = append(rows, []any{"", terminal.Cyan.Of(line)})
			}
		}
	}
	out.Table("", rows)
	out.Line()
	rows = nil
	for _, fact := range r.facts() {
		rows = append(rows, []any{terminal.Dim.Of(fact.Name), fact.Value})
	}
	out.Table("", rows)
	if len(r.Provider.Diagnostics) > 0 {
		out.Line()
		out.Diagnostics(r.Provider.Diagnostics)
	}
}

// lines gives one line for each effect, with a bracket around a group.
func (w wait) lines() []string {
	var lines []string
	for i, e := range w.Effects {
		bracket := "├"
		switch {
		case len(w.Effects) == 1:
			bracket = "─"
		case i == 0:
			bracket = "┌"
		case i == len(w.Effects)-1:
			bracket = "└"
		}
		line := bracket + " "
		if e.Key != "" {
			line += e.Key + ": "
		}
		line += strings.TrimSpace(e.Action + " " + e.Subject)
		if e.Binding != "" {
			line += " → " + e.Binding
		}
		if i == 0 && w.Note != "" {
			line += "  (" + w.Note + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

type fact struct{ Name, Value string }

func (r *Report) facts() []fact {
	facts := []fact{{"Capabilities", strings.Join(r.Compiler.Capabilities, ", ")}}
	if ids := r.Compiler.Schemas.SchemaIDs(); len(ids) > 0 {
		facts = append(facts, fact{"Schemas", strings.Join(ids, ", ")})
	}
	if len(r.Compiler.Packages) > 0 {
		facts = append(facts, fact{"Packages", strings.Join(r.Compiler.Packages, ", ")})
	}
	if support := r.Provider.TargetSupport; support != nil {
		facts = append(facts, fact{"JavaScript target", support.Project.String()})
	}
	native := r.Compiler.Native
	if native.PlanHash != nil {
		return append(facts, fact{"Portable module", terminal.Size(native.Bytes) + ", plan " + (*native.PlanHash)[:12]})
	}
	facts = append(facts, fact{"Portable module", "unavailable for this project"})
	for _, refusal := range native.Diagnostics {
		facts = append(facts, fact{"", refusal.Span.String() + " " + refusal.Message})
	}
	return facts
}
