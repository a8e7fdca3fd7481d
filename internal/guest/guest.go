// Package guest embeds the runtime that is linked into each module: the
// packages below this one, translated to Wasm.
package guest

import (
	_ "embed"
	"strings"

	"pulse/internal/wasm"
)

//go:generate go run ./translate/generate

// Library holds the guest's functions and variables. Only what is looked up is decoded.
//
//go:embed library.bin
var Library wasm.Archive

// Signature has the Go types of a function, such as "js.Value", "*js.String"
// or "[]js.Value". A method's receiver is its first parameter.
type Signature struct {
	Params, Results []string
	// MayUnwind says whether there is a module in which the function unwinds.
	MayUnwind bool
}

// Function describes the guest function with that symbol, if there is one.
func Function(symbol string) (Signature, bool) {
	lines := strings.Split(Library.Note(symbol), "\n")
	if len(lines) != 3 {
		return Signature{}, false
	}
	isTab := func(r rune) bool { return r == '\t' }
	return Signature{strings.FieldsFunc(lines[0], isTab), strings.FieldsFunc(lines[1], isTab), lines[2] == "true"}, true
}

// Builtin is a directive such as "//pulse:method Array.push/1", and the symbol that it stands on.
type Builtin struct {
	// Kind is function, construct, method, getter, setter, const or class.
	Kind, Name, Symbol string
}

// Builtins lists the JavaScript built-ins that the guest implements, in the order of the source.
func Builtins() []Builtin {
	return directives(func(d Builtin) bool { return d.Kind != "export" })
}

// Export is a function with a //pulse:export directive.
type Export struct{ Name, Symbol string }

// Exports lists what the guest package of that name asks to have exported.
func Exports(pkg string) []Export {
	var exports []Export
	for _, d := range directives(func(d Builtin) bool { return d.Kind == "export" && strings.HasPrefix(d.Symbol, pkg+".") }) {
		exports = append(exports, Export{d.Name, d.Symbol})
	}
	return exports
}

func directives(keep func(Builtin) bool) []Builtin {
	var kept []Builtin
	for line := range strings.Lines(Library.Note("directives")) {
		var d Builtin
		d.Kind, line, _ = strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if d.Name, d.Symbol, _ = strings.Cut(line, " "); keep(d) {
			kept = append(kept, d)
		}
	}
	return kept
}
