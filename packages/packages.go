// Package packages embeds the TypeScript that ships inside the pulse binary: the API's types, the
// JavaScript runtime and the hosts that run it.
package packages

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// Sources holds the TypeScript files, by their paths in this folder.
//
//go:embed */*.ts
var Sources embed.FS

// Types returns the declaration files of a project's .pulse/types folder, by file name. They declare
// the @pulse-compute modules ambiently, so a program needs only to include them. schemaModule is the
// slash-separated path of the schema registry relative to the project, or empty when there is none.
func Types(schemaModule string) map[string]string {
	files := map[string]string{}
	names, _ := fs.Glob(Sources, "types/*.d.ts") // The pattern is valid, and embedded files cannot fail to read.
	for _, name := range names {
		text, _ := Sources.ReadFile(name)
		files[path.Base(name)] = string(text)
	}
	if schemaModule != "" {
		specifier, _ := json.Marshal(path.Join("../..", importPath(schemaModule)))
		files["project.d.ts"] = fmt.Sprintf(projectTypes, specifier)
	}
	return files
}

const projectTypes = `import type registry from %s

declare module '@pulse-compute/runtime' {
  interface ProjectTypes {
    registry: typeof registry
  }
}
`

// importPath spells a source file as every moduleResolution setting accepts it.
func importPath(file string) string {
	switch extension := path.Ext(file); extension {
	case ".ts", ".mts":
		return file[:len(file)-len("ts")] + "js"
	default:
		return file
	}
}

// Intrinsics is the path in Sources of the module that only the first-party packages import.
const Intrinsics = "runtime/intrinsics.ts"

const scope = "@pulse-compute/"

// Index gives the path at which a first-party package has its root module.
func Index(specifier string) string { return strings.TrimPrefix(specifier, scope) + "/index.ts" }

// Entry gives the path in Sources of the module that an import of a Pulse package runs.
func Entry(specifier string) (path string, ok bool) {
	switch specifier {
	case "@pulse-compute/pulse", "@pulse-compute/pulse/schema", "@pulse-compute/runtime":
		return "runtime/api.ts", true
	}
	_, err := fs.Stat(Sources, Index(specifier))
	return Index(specifier), err == nil && strings.HasPrefix(specifier, scope)
}
