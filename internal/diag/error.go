package diag

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Error is a failure that ends a command.
type Error struct {
	Code    Code
	Message string
	// Hint is the way out. Without one, the catalogue's remedy is shown.
	Hint        string
	Diagnostics List

	cause error
}

// Errorf makes an Error. As with fmt.Errorf, %w wraps a cause.
func Errorf(code Code, format string, args ...any) *Error {
	formatted := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: formatted.Error(), cause: errors.Unwrap(formatted)}
}

// WithHint sets the hint and returns the error.
func (e *Error) WithHint(hint string) *Error {
	e.Hint = hint
	return e
}

// From returns the Error in err's chain. A file system error becomes FileAccess, and any other Internal.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return Errorf(FileAccess, "%w", err)
	}
	return Errorf(Internal, "%w", err)
}

// Error gives the code and message, then one line for each diagnostic.
func (e *Error) Error() string {
	lines := []string{string(e.Code) + ": " + e.Message}
	for _, d := range e.Diagnostics {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}

func (e *Error) Unwrap() error { return e.cause }

// Exit returns the status that the command exits with.
func (e *Error) Exit() ExitClass { return e.Code.Entry().Exit }

// Remedy returns the hint, or else the catalogue's remedy.
func (e *Error) Remedy() string { return cmp.Or(e.Hint, e.Code.Entry().Remedy) }

// MarshalJSON writes the form that --json prints.
func (e *Error) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Code        Code   `json:"code"`
		Message     string `json:"message"`
		Remediation string `json:"remediation"`
		Diagnostics List   `json:"diagnostics"`
	}{e.Code, e.Message, e.Remedy(), e.Diagnostics.Sorted()})
}
