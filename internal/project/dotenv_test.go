package project

import (
	"strings"
	"testing"

	"pulse/internal/project/projecttest"
)

func readEnv(t *testing.T, text string) (Variables, error) {
	p := &Project{Config: &Config{Root: projecttest.Write(t, map[string]string{EnvFile: text})}, Profile: &Profile{}}
	data, err := p.DevData()
	return data.Secrets, err
}

func TestAnEnvValueIsWhatWasTyped(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for typed, want := range map[string]string{
		"": "", " # note": "", " two words  # note": "two words", "a#b": "a#b", "#fff": "#fff", "a=b==": "a=b==",
		`{"a": "b"}`: `{"a": "b"}`, "it's": "it's", `C:\new`: `C:\new`, "$HOME": "$HOME", long: long,
		`"a\n\"b\\n # c" # note`: "a\n\"b\\n # c", `"C:\Users"`: `C:\Users`, ` 'a\n"$b'`: `a\n"$b`,
		"\"BEGIN\r\nA=\r\nEND\"": "BEGIN\nA=\nEND", "'a\nb'": "a\nb",
	} {
		got, err := readEnv(t, "# first\r\r  export api-key ="+typed+"\nLAST=1")
		if value, set := got["api-key"]; err != nil || !set || value != want || len(got) != 2 {
			t.Errorf("%.40q gave %.40q, %v", typed, got, err)
		}
	}
}

func TestABadEnvFileIsNamedAndNotShown(t *testing.T) {
	for text, want := range map[string]string{
		"A='1\n2'\nhunter2": "Line 3", `A="hunter2`: "Line 1", `A="hunter2"x`: "Line 1", "\nA: hunter2": "Line 2", "A=hunter2\xE9": "UTF-8",
	} {
		if _, err := readEnv(t, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
