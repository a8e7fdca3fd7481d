package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"pulse/internal/version"
)

const launcherFile = "pulse.cjs"

//go:embed launcher.ts
var launcherSource string

// npmManifest is a package.json. The launcher depends optionally on one package for each platform,
// and npm installs only the one whose os and cpu match.
type npmManifest struct {
	Name                 string            `json:"name"`
	Version              string            `json:"version"`
	Description          string            `json:"description"`
	Bin                  map[string]string `json:"bin,omitempty"`
	Engines              map[string]string `json:"engines,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	PreferUnplugged      bool              `json:"preferUnplugged,omitempty"`
}

func platformManifest(launcherName string, p platform) npmManifest {
	inNode := map[string]string{"windows": "win32", "amd64": "x64"}
	os, cpu := cmp.Or(inNode[p.os], p.os), cmp.Or(inNode[p.arch], p.arch)
	return npmManifest{
		Name: launcherName + "-" + os + "-" + cpu, Version: version.Number,
		Description: "The pulse binary for " + os + " on " + cpu,
		OS:          []string{os}, CPU: []string{cpu}, PreferUnplugged: true,
	}
}

func launcherManifest(name string, platforms []platform) npmManifest {
	manifest := npmManifest{
		Name: name, Version: version.Number, Description: "Compiles TypeScript HTTP handlers to small Wasm modules",
		Bin: map[string]string{"pulse": launcherFile}, Engines: map[string]string{"node": ">=20"},
		OptionalDependencies: map[string]string{},
	}
	for _, p := range platforms {
		manifest.OptionalDependencies[platformManifest(name, p).Name] = version.Number
	}
	return manifest
}

// tarballName is the name that `npm pack` would give.
func (m npmManifest) tarballName() string {
	return strings.NewReplacer("@", "", "/", "-").Replace(m.Name) + "-" + m.Version + ".tgz"
}

func (m npmManifest) pack(files []file) []byte {
	text, _ := json.MarshalIndent(m, "", "  ") // it holds only strings
	return tarballOf("package", append([]file{{"package.json", text, false}}, files...))
}

func launcherScript() ([]byte, error) {
	result := esbuild.Transform(launcherSource, esbuild.TransformOptions{
		Loader: esbuild.LoaderTS, Format: esbuild.FormatCommonJS, Platform: esbuild.PlatformNode, Banner: "#!/usr/bin/env node",
	})
	if len(result.Errors) > 0 {
		return nil, errors.New("launcher.ts: " + result.Errors[0].Text)
	}
	return result.Code, nil
}
