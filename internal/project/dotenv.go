package project

import (
	"errors"
	"io/fs"
	"maps"
	"os"

	"github.com/hashicorp/go-envparse"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pulse/internal/diag"
)

// EnvFile is the path, within a project, of the file that overrides dev.config and dev.secrets.
const EnvFile = ".env"

// DevData returns the profile's dev data with .env laid over both its config and its secrets.
func (p *Project) DevData() (LocalData, error) {
	data := p.Profile.Dev.LocalData
	file, err := os.Open(p.Path(EnvFile))
	if errors.Is(err, fs.ErrNotExist) {
		return data, nil
	} else if err != nil {
		return data, err
	}
	defer file.Close()
	overrides, err := envparse.Parse(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return data, diag.Errorf(diag.EnvFileInvalid, "%s: %w.", EnvFile, err)
	}
	data.Config, data.Secrets = data.Config.with(overrides), data.Secrets.with(overrides)
	return data, nil
}

func (variables Variables) with(overrides map[string]string) Variables {
	merged := Variables{}
	maps.Copy(merged, variables)
	maps.Copy(merged, overrides)
	return merged
}
