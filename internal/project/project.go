// Package project finds a project, loads its config and picks a profile.
package project

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/script"
)

// ConfigFile is the path of the config within a project.
const ConfigFile = ".pulse/config.ts"

// Config is a project's loaded config.
type Config struct {
	// Root is the project's absolute folder, with symbolic links resolved.
	Root     string
	Settings Settings
	// Profiles are in the order written.
	Profiles []*Profile
	Warnings diag.List
	// Files lists the absolute path of each file that loading read.
	Files []string
}

// Project is a config with one profile selected.
type Project struct {
	*Config
	Profile *Profile
}

// Load finds the project at or above dir and selects a profile; "" means the default one.
func Load(dir, profile string) (*Project, error) {
	root, err := FindRoot(dir)
	if err != nil {
		return nil, err
	}
	config, err := LoadConfig(root)
	if err != nil {
		return nil, err
	}
	return config.Select(profile)
}

// FindRoot returns the nearest folder at or above dir that has a config.
func FindRoot(dir string) (string, error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		start, err = filepath.EvalSymlinks(start)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", diag.Errorf(diag.ProjectNotFound, "There is no folder %q.", dir)
	} else if err != nil {
		return "", diag.Errorf(diag.ProjectNotFound, "The folder %q cannot be opened: %w.", dir, err)
	}
	for root := start; ; root = filepath.Dir(root) {
		if info, err := os.Stat(filepath.Join(root, ConfigFile)); err == nil && !info.IsDir() {
			return root, nil
		} else if errors.Is(err, fs.ErrPermission) {
			return "", err // a project further up would be the wrong one
		}
		if root == filepath.Dir(root) {
			return "", diag.Errorf(diag.ProjectNotFound, "There is no %s in %q or any folder above it.", ConfigFile, start)
		}
	}
}

// LoadConfig evaluates the config of the project at root. With an error, only Root and Files are of use.
func LoadConfig(root string) (*Config, error) {
	config := &Config{Root: root, Settings: DefaultSettings()}
	result := script.Evaluate(script.Options{Root: root, Path: ConfigFile, Code: diag.ConfigInvalid}, config.decode)
	config.Files, config.Warnings = result.Files, result.Diagnostics.Sorted()
	return config, result.Diagnostics.ErrAs(diag.ConfigInvalid)
}

func (c *Config) decode(module *script.Module) {
	exported := module.Default
	if !exported.IsObject() {
		exported.Expected("defineConfig((scope) => ({ ... }))")
		return
	}
	exported.Get("pulse").Decode(&c.Settings)
	for _, path := range []*string{&c.Settings.Entry, &c.Settings.Schema, &c.Settings.Tests} {
		*path = c.relative(*path)
	}
	for name, value := range exported.Members() {
		switch {
		case name == "pulse":
		case value.IsObject():
			c.Profiles = append(c.Profiles, c.decodeProfile(name, value))
		default:
			value.WarnUnknown([]string{"pulse"})
		}
	}
	if len(c.Profiles) == 0 {
		exported.Errorf("has no profile").Hint = "Add one beside the pulse key, such as local: { host: 'standalone', target: 'native' }."
	}
}

func (c *Config) decodeProfile(name string, value script.Value) *Profile {
	profile := DefaultProfile()
	profile.Name, profile.Reporting, profile.References = name, c.Settings.Reporting, value.References()
	value.Decode(&profile)
	profile.OutDir = c.relative(profile.OutDir)
	if profile.Target == TargetJavaScript && profile.Host != HostNode && profile.Host != HostFastly {
		value.Get("target").Errorf("is 'javascript', which the host '%s' cannot run", profile.Host).Hint =
			"Use the target 'native', or the host 'node' or 'fastly'."
	}
	for store, assets := range profile.Assets {
		if assets.Dir == "" {
			value.Get("assets").Get(store).Get("dir").Expected("the path of a folder")
		}
		profile.Assets[store] = AssetStore{Dir: c.relative(assets.Dir)}
	}
	return &profile
}

// relative normalises a path from the config, which may have been written on Windows.
func (c *Config) relative(path string) string {
	if path == "" {
		return ""
	}
	path = strings.ReplaceAll(path, `\`, "/")
	if within, err := filepath.Rel(c.Root, c.Path(path)); err == nil {
		return filepath.ToSlash(within)
	}
	return path
}

// Path returns the absolute form of a path that is relative to the project.
func (c *Config) Path(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Root, path)
}

// Select picks a profile by name; "" means pulse.defaultProfile, or else the only one.
func (c *Config) Select(name string) (*Project, error) {
	name = cmp.Or(name, c.Settings.DefaultProfile)
	var names []string
	for _, profile := range c.Profiles {
		if profile.Name == name || name == "" && len(c.Profiles) == 1 {
			return &Project{Config: c, Profile: profile}, nil
		}
		names = append(names, profile.Name)
	}
	choices := "The profiles are " + strings.Join(names, ", ") + "."
	if name == "" {
		return nil, diag.Errorf(diag.ProfileUnknown, "No profile is selected. %s", choices)
	}
	return nil, diag.Errorf(diag.ProfileUnknown, "The config has no profile %q. %s", name, choices).WithHint(diag.DidYouMean(name, names))
}
