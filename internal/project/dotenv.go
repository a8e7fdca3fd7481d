package project

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pulse/internal/diag"
)

// EnvFile is the path, within a project, of the file that overrides dev.config and dev.secrets.
const EnvFile = ".env"

// DevData returns the profile's dev data with .env laid over both its config and its secrets.
func (p *Project) DevData() (LocalData, error) {
	data := p.Profile.Dev.LocalData
	content, err := os.ReadFile(p.Path(EnvFile))
	if errors.Is(err, fs.ErrNotExist) {
		return data, nil
	} else if err != nil {
		return data, err
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil || !utf8.Valid(content) {
		return data, diag.Errorf(diag.EnvFileInvalid, "%s is not valid UTF-8.", EnvFile)
	}
	overrides, err := parseEnv(string(content))
	if err != nil {
		return data, err
	}
	data.Config, data.Secrets = data.Config.with(overrides), data.Secrets.with(overrides)
	return data, nil
}

// envEntry matches a line that is blank, a comment, or a name with a double-quoted, single-quoted or bare value.
const envEntry = `^[ \t]*(?:#.*|(?:export[ \t]+)?([\w./-]+)[ \t]*=` +
	`(?:[ \t]*(?:"((?:\\(?s:.)|[^"\\])*)"|'([^']*)'|([^\s"'].*?)))??(?:[ \t]+#.*)?)?[ \t]*(?:\n|$)`

// parseEnv reads a .env file. The libraries for it either expand `$` or drop the quotes inside a bare value,
// and so change secrets.
func parseEnv(text string) (Variables, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	entry, escapes := regexp.MustCompile(envEntry), strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\\`, `\`)
	values := Variables{}
	for at := 0; at < len(text); {
		found := entry.FindStringSubmatch(text[at:])
		if found == nil {
			// The line is not shown, since it may hold a secret.
			return nil, diag.Errorf(diag.EnvFileInvalid, "Line %d of %s is not NAME=value, or its quotes do not enclose the value.", 1+strings.Count(text[:at], "\n"), EnvFile)
		}
		if name := found[1]; name != "" {
			values[name] = escapes.Replace(found[2]) + found[3] + found[4]
		}
		at += len(found[0])
	}
	return values, nil
}

func (variables Variables) with(overrides map[string]string) Variables {
	merged := Variables{}
	maps.Copy(merged, variables)
	maps.Copy(merged, overrides)
	return merged
}
