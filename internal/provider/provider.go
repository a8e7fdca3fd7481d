// Package provider is the interface between a compiled program and the place where it runs.
package provider

import (
	"context"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
)

// Provider realises programs on one host, for the target that their profile names.
type Provider interface {
	// Lower checks the program against the host's capabilities and the profile's bindings, and
	// maps each effect to an operation of the host. With an error in the list, nothing may be built or started.
	Lower(*compiler.Program) (*Lowering, diag.List)
	// Build gives the files of the output folder. The same program gives the same bytes.
	Build(*compiler.Program) ([]File, error)
	// Start runs locally what Build would ship. The context bounds the start only.
	Start(context.Context, *compiler.Program) (host.App, error)
}

// File is one file of a build.
type File struct {
	// Path is relative to the output folder, with forward slashes.
	Path string
	Data []byte
}

// PortableModuleFile is the name of the portable module in an output folder.
const PortableModuleFile = "canonical-native.wasm"
