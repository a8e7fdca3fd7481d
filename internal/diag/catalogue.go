// Package diag holds the catalogue of error codes, and the diagnostics and errors that carry them.
package diag

import "slices"

// Code is the stable name of one kind of failure, such as PULSE_PARALLEL_EMPTY.
type Code string

// ExitClass is the exit status of a command.
type ExitClass int

// The exit statuses of the pulse command.
const (
	ExitOK      ExitClass = iota
	ExitFailed            // tests or checks failed
	ExitUsage             // the command line or the project
	ExitCompile           // source or bindings
	ExitRuntime           // while running
	ExitTool              // an outside tool
)

// Entry is a row of the catalogue.
type Entry struct {
	Code   Code
	Title  string
	Exit   ExitClass
	Remedy string
	// Warning marks a code that stops no command.
	Warning bool
	// Status is the HTTP status that answers a run-time failure, and 0 for every other code.
	Status int
	// ErrorName is the name of the Error that a handler can catch.
	ErrorName string
}

// Catalogue returns every entry: project codes, then compile codes, then run-time codes.
func Catalogue() []Entry {
	return slices.Concat(projectEntries, compileEntries, runtimeEntries)
}

// Lookup finds the entry of a code.
func Lookup(code Code) (Entry, bool) {
	for _, group := range [...][]Entry{projectEntries, compileEntries, runtimeEntries} {
		if i := slices.IndexFunc(group, func(entry Entry) bool { return entry.Code == code }); i >= 0 {
			return group[i], true
		}
	}
	return Entry{Code: code, Exit: ExitRuntime}, false
}

// Entry returns the catalogue's row for the code.
func (c Code) Entry() Entry {
	entry, _ := Lookup(c)
	return entry
}
