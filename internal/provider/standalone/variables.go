package standalone

import (
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"pulse/internal/diag"
	"pulse/internal/provider"
)

// variables is the process environment.
type variables func(name string) (string, bool)

// readAll reads the names that the program uses, and no others.
func (v variables) readAll(needs provider.Needs) (config, secrets map[string]string, err error) {
	if config, err = v.read(needs.Config); err != nil {
		return nil, nil, err
	}
	if secrets, err = v.read(slices.Concat(needs.Secrets, needs.OptionalSecrets)); err != nil {
		return nil, nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(needs.Secrets), func(name string) bool { return secrets[name] != "" })
	if len(missing) > 0 {
		return nil, nil, diag.Errorf(diag.SecretMissing, "The app needs secrets that are unset or empty: %s.", strings.Join(missing, ", ")).
			WithHint("Set each in the environment, as " + missing[0] + " or as the path of a file in " + missing[0] + "_FILE.")
	}
	return config, secrets, nil
}

// read takes each value from NAME, or else from the file that NAME_FILE names, less a byte order mark and one final line break.
func (v variables) read(names []string) (map[string]string, error) {
	values := map[string]string{}
	for _, name := range names {
		value, set := v(name)
		if path, _ := v(name + "_FILE"); value == "" && path != "" {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, diag.Errorf(diag.FileAccess, "The file that %s_FILE names cannot be read: %w.", name, err)
			} else if !utf8.Valid(content) {
				return nil, diag.Errorf(diag.FileAccess, "The file that %s_FILE names is not valid UTF-8.", name).WithHint("Save it as UTF-8 text.")
			}
			text := strings.TrimPrefix(string(content), "\uFEFF")
			value, set = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r"), true
		}
		if set {
			values[name] = value
		}
	}
	return values, nil
}
