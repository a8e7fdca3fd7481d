package scaffold

import (
	"os"
	"path/filepath"
	"strings"

	"pulse/internal/project"
	"pulse/packages"
)

// TypesDir is where, within a project, editors find the types of the API.
const TypesDir = ".pulse/types"

// WriteTypes brings the project's types up to date. It touches only files that differ, so that
// editors and watchers see no change where there is none.
func WriteTypes(config *project.Config) error {
	dir := config.Path(TypesDir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	wanted := packages.Types(config.Settings.Schema)
	present, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range present {
		if _, ok := wanted[entry.Name()]; !ok && strings.HasSuffix(entry.Name(), ".d.ts") {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	for name, text := range wanted {
		path := filepath.Join(dir, name)
		if current, _ := os.ReadFile(path); string(current) == text {
			continue
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// RefreshTypes is WriteTypes for commands whose work does not depend on it, and which must run in a
// project that is read-only. `pulse doctor` reports what goes wrong.
func RefreshTypes(config *project.Config) {
	_ = WriteTypes(config)
}
