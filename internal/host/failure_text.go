package host

import "strings"

// Describe gives the failure on one line: its name, code, message and position, as far as it has them.
func (f Failure) Describe() string {
	text := strings.TrimPrefix(strings.TrimSpace(f.Name+" "+f.Code)+": "+f.Message, ": ")
	if f.Position != "" {
		text += " (at " + f.Position + ")"
	}
	return text
}
