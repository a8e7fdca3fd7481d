package host

import (
	"strconv"
	"strings"
)

// Redact hides every secret in text, whichever of its bytes are percent-encoded. Apps redact
// their own logs and errors; this is for text that the host writes about a request.
func (e *Environment) Redact(text string) string {
	// hidden gives the length of the longest secret that starts at each byte.
	var hidden []int
	for _, secret := range e.Secrets {
		for at := 0; at < len(text) && secret != ""; at++ {
			if length := spelledLength(text[at:], secret); length > 0 {
				if hidden == nil {
					hidden = make([]int, len(text))
				}
				hidden[at] = max(hidden[at], length)
			}
		}
	}
	if hidden == nil {
		return text
	}
	var redacted strings.Builder
	shownFrom := 0
	for at, length := range hidden {
		if at >= shownFrom && length > 0 {
			redacted.WriteString("<redacted>")
		} else if at >= shownFrom {
			redacted.WriteByte(text[at])
		}
		shownFrom = max(shownFrom, at+length)
	}
	return redacted.String()
}

// spelledLength gives the length of the start of text that spells the secret, or 0.
func spelledLength(text, secret string) int {
	at := 0
	for _, want := range []byte(secret) {
		switch {
		case isEscapeOf(text[at:], want):
			at += len("%00")
		case at < len(text) && (text[at] == want || text[at] == '+' && want == ' '):
			at++
		case strings.HasPrefix(text, secret): // it holds what looks like an escape
			return len(secret)
		default:
			return 0
		}
	}
	return at
}

func isEscapeOf(text string, want byte) bool {
	if len(text) < len("%00") || text[0] != '%' {
		return false
	}
	escaped, err := strconv.ParseUint(text[1:3], 16, 8)
	return err == nil && byte(escaped) == want
}
