// Package release lists the first-party packages that ship in the binary.
package release

import (
	"pulse/internal/facade"
	"pulse/internal/facade/assets"
	"pulse/internal/facade/grip"
	"pulse/packages"
)

// Set gives the packages of this release.
func Set() facade.Set {
	return facade.Set{Sources: packages.Sources, Manifests: []facade.Manifest{assets.Manifest(), grip.Manifest()}}
}
