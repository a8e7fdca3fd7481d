package verify

import (
	"slices"
	"strconv"
	"strings"

	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/project"
)

// differences lists where two answers differ: status, then headers, body and logs. Logs are compared
// down to level, the most detailed one that both profiles keep.
func differences(a, b *host.Result, level project.Level) []harness.Mismatch {
	var found []harness.Mismatch
	compare := func(field, left, right string) {
		if left != right {
			found = append(found, harness.Mismatch{Field: field, Expected: left, Received: right})
		}
	}
	compare("status", strconv.Itoa(a.Status), strconv.Itoa(b.Status))
	for _, name := range harness.HeaderNames(slices.Concat(a.Headers, b.Headers).EndToEnd()) {
		if name != "date" && name != "content-length" {
			compare("header "+name, harness.HeaderValue(a.Headers, name), harness.HeaderValue(b.Headers, name))
		}
	}
	compare("body", string(a.Body), string(b.Body))
	compare("logs", logText(a.Logs, level), logText(b.Logs, level))
	return found
}

func logText(logs []host.LogLine, level project.Level) string {
	var lines []string
	for _, line := range logs {
		if line.Level <= level {
			lines = append(lines, line.Level.String()+": "+line.Message)
		}
	}
	return strings.Join(lines, "\n")
}
