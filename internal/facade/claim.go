package facade

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// claimsTrust reports whether an installed package declares compiler.trust as first-party: in its package.json,
// or in a manifest beside that whose name starts with "pulse". The files are only ever read.
func claimsTrust(folder string) bool {
	entries, _ := os.ReadDir(folder) // What cannot be read claims nothing.
	for _, entry := range entries {
		name := entry.Name()
		isJSON := name == "package.json" || strings.HasPrefix(name, "pulse") && filepath.Ext(name) == ".json"
		if !isJSON && !(strings.HasPrefix(name, "pulse") && strings.Contains(name, "manifest")) {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(folder, name))
		var manifest any
		if isJSON && json.Unmarshal(text, &manifest) == nil && holdsClaim(manifest) ||
			!isJSON && regexp.MustCompile(`\btrust['"]?\s*:\s*['"]`+FirstParty).Match(text) {
			return true
		}
	}
	return false
}

// holdsClaim looks at every depth, since a package.json keeps a manifest under some key.
func holdsClaim(value any) bool {
	members, _ := value.(map[string]any)
	if compiler, _ := members["compiler"].(map[string]any); compiler["trust"] == FirstParty {
		return true
	}
	for _, member := range members {
		if holdsClaim(member) {
			return true
		}
	}
	return false
}
