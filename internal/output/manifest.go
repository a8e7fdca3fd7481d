// Package output writes a build's files and manifests into its folder, and reads them back.
package output

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"pulse/internal/project"
)

// The files that Pulse itself names.
const (
	CompileManifest = "pulse-compile.json"
	BuildManifest   = "pulse-build.json"
	WATFile         = "canonical-native.wat"
	PlanTextFile    = "canonical-native-plan.txt"
	PlanFile        = "canonical-native-plan.json"
)

// ManifestVersion is the format of both manifests.
const ManifestVersion = "pulse.manifest.v1"

// Files holds the content of output files by their slash-separated paths.
type Files map[string][]byte

// Manifest describes what a command wrote. It holds no time and no absolute path, so that the same
// sources give the same bytes.
type Manifest struct {
	Version  string         `json:"version"`
	Profile  string         `json:"profile"`
	Provider project.Host   `json:"provider"`
	Target   project.Target `json:"target"`
	PlanHash string         `json:"planHash,omitempty"`
	// AutomaticFallback records that no other target stands in for the configured one.
	AutomaticFallback bool `json:"automaticFallback"`
	// TargetSupport is the evidence for a JavaScript profile.
	TargetSupport any `json:"targetSupport,omitempty"`
	// Release is the record of `pulse verify --release`.
	Release any    `json:"release,omitempty"`
	Files   []File `json:"files"`
}

// File is a manifest's record of one file.
type File struct {
	Path   string `json:"path"`
	Bytes  int    `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Describe lists the files in order of path.
func (files Files) Describe() []File {
	var described []File
	for _, path := range slices.Sorted(maps.Keys(files)) {
		sum := sha256.Sum256(files[path])
		described = append(described, File{Path: path, Bytes: len(files[path]), SHA256: hex.EncodeToString(sum[:])})
	}
	return described
}

// AddManifest adds, under name, the manifest of the files that are there so far.
func (files Files) AddManifest(name string, manifest Manifest) error {
	manifest.Files = files.Describe()
	text, err := json.MarshalIndent(manifest, "", "  ")
	files[name] = append(text, '\n')
	return err
}

// ReadManifest reads one of the manifests in a folder.
func ReadManifest(dir, name string) (Manifest, error) {
	var manifest Manifest
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	return manifest, err
}
