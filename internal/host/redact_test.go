package host

import "testing"

func TestRedactHidesEverySpellingOfASecret(t *testing.T) {
	env := Environment{Secrets: map[string]string{"A": "it's a/b=é", "B": "abc", "C": "abcd", "D": "cde", "E": "5%25", "F": ""}}
	for text, want := range map[string]string{
		"?k=it's a/b=é&x":                  "?k=<redacted>&x",
		"?k=it's%20a%2Fb%3D%C3%A9&x":       "?k=<redacted>&x",
		"?k=it%27s%20a/b=%c3%a9":           "?k=<redacted>",
		"?k=it%27s+a%2Fb%3D%C3%A9":         "?k=<redacted>",
		"abcd abcde abcabc ab 5%25 5%2525": "<redacted> <redacted> <redacted><redacted> ab <redacted> <redacted>",
		"it's a/b=%C3 %":                   "it's a/b=%C3 %",
	} {
		if got := env.Redact(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
