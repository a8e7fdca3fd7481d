// Package compiler takes a project to a plan, and the plan to a module.
package compiler

import (
	"pulse/internal/diag"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/wasm"
)

// Program is a compiled project.
type Program struct {
	Project *project.Project
	Plan    *plan.Plan
	// Files lists the absolute path of each file that was read.
	Files    []string
	Warnings diag.List
	// NativeRefusals says, on a JavaScript target, why the native one cannot take the app.
	NativeRefusals diag.List
	Imports        []Import

	portable *wasm.Program
}

// Import is an import of an npm package or a node: module.
type Import struct {
	Specifier string
	Found     bool
	Position  plan.Position
}

// Portable returns the linked portable module.
func (p *Program) Portable() (*wasm.Program, error) { return p.portable, p.NativeRefusals.Err() }

// Compile takes a project to its plan. With an error, only the program's Files is of use.
func Compile(p *project.Project) (*Program, error) {
	return &Program{Project: p}, diag.Errorf(diag.Internal, "This build of Pulse has no lowering stage.")
}
