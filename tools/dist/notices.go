package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// thirdPartyNotices gathers the licences of Go and of each outside module in a platform's binary.
func thirdPartyNotices(p platform) ([]byte, error) {
	const outsideModule = `{{with .Module}}{{if not (or .Main .Replace)}}{{.Path}} {{.Version}}={{.Dir}}{{end}}{{end}}`
	listed, err := goCommand(p, "list", "-deps", "-f", outsideModule, "./cmd/pulse")
	if err != nil {
		return nil, err
	}
	goRoot, err := goCommand(p, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := append(strings.FieldsFunc(listed, func(r rune) bool { return r == '\n' }), "Go="+goRoot)
	slices.Sort(modules)

	isNotice := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	notices := []byte("The pulse binary includes the following software.\n")
	for _, module := range slices.Compact(modules) {
		name, dir, _ := strings.Cut(module, "=")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return entry.IsDir() || !isNotice.MatchString(entry.Name()) })
		if len(entries) == 0 {
			return nil, fmt.Errorf("%s has no licence file", name)
		}
		for _, entry := range entries {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n===== %s: %s =====\n\n%s", name, entry.Name(), text)
		}
	}
	return notices, nil
}
