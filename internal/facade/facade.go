// Package facade loads the first-party packages that own their lowering. It knows none of them by name.
package facade

import (
	"io/fs"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/lower"
	"pulse/internal/project"
	"pulse/internal/tree"
	"pulse/internal/version"
	"pulse/packages"
)

// FirstParty is the trust that a package must declare for its lowerer to run.
const FirstParty = "first-party"

// Manifest declares a package.
type Manifest struct {
	// Import is the package's root import, and Contract names the operations that its calls become.
	Import, Contract string
	// Version is the release that the package belongs to.
	Version  string
	Compiler Compiler
}

// Compiler is a package's part in compiling.
type Compiler struct {
	Trust string
	// Lowerer gives the package's Functions and Settings for a profile.
	Lowerer func(*project.Profile) lower.Package
}

// Set is the packages of a release.
type Set struct {
	Manifests []Manifest
	// Sources holds their TypeScript, laid out as packages.Sources is.
	Sources fs.FS
}

// Entry gives the path in Sources of the module that an import names, if the set has such a package.
func (s Set) Entry(specifier string) (path string, ok bool) {
	return packages.Index(specifier), slices.ContainsFunc(s.Manifests, func(m Manifest) bool { return m.Import == specifier })
}

// Load calls the lowerer of each package that a program reaches. It refuses one that is not trusted or is of
// another release, and any installed package that claims to be trusted.
func (s Set) Load(program *tree.Program, profile *project.Profile) (loaded []lower.Package, refusals diag.List) {
	for _, manifest := range s.Manifests {
		switch {
		case !slices.ContainsFunc(program.Modules, func(m *tree.Module) bool { return m.Package == manifest.Import }):
		case manifest.Compiler.Trust != FirstParty || manifest.Version != version.Number:
			refusals.Errorf(diag.PackageUntrusted, diag.Span{}, "%s %s is not a first-party package of release %s.", manifest.Import, manifest.Version, version.Number)
		default:
			lowerer := manifest.Compiler.Lowerer(profile)
			lowerer.Import, lowerer.Contract = manifest.Import, manifest.Contract
			loaded = append(loaded, lowerer)
		}
	}
	for _, imported := range program.Imports {
		if imported.Folder != "" && claimsTrust(imported.Folder) {
			refusals.Errorf(diag.PackageUntrusted, imported.Span, "%q claims first-party trust, but is not part of this release.", imported.Specifier)
		}
	}
	return loaded, refusals
}
