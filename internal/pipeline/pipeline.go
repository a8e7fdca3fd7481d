// Package pipeline joins the stages: it compiles a project, has the profile's provider check it, and
// then starts the app or writes its files.
package pipeline

import (
	"context"
	"slices"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/provider"
)

// Compiled is a project's program, and what its provider makes of it.
type Compiled struct {
	Project *project.Project
	Program *compiler.Program
	// Mode and Lowering are zero for the host none.
	Mode     Mode
	Lowering *provider.Lowering
	// Files lists the absolute path of each file read, the config's included.
	Files    []string
	Warnings diag.List
	// Unbound holds the provider's errors. They stop a build or a run, but not a provider-neutral compile.
	Unbound diag.List

	planHash string
}

// Compile compiles the project and has its provider check it. With an error, only Files is of use.
func Compile(p *project.Project) (*Compiled, error) {
	program, err := compiler.Compile(p)
	c := &Compiled{Project: p, Program: program, Files: slices.Concat(p.Files, program.Files)}
	if err != nil {
		// A misspelt key is often why the source fails, so its warning goes with the errors.
		failure := diag.From(err)
		failure.Diagnostics = slices.Concat(p.Warnings, failure.Diagnostics).Sorted()
		return c, failure
	}
	c.Warnings = slices.Concat(p.Warnings, program.Warnings)
	if p.Profile.Host != project.HostNone {
		if c.Mode, err = ModeOf(p.Profile); err != nil {
			return c, err
		}
		var findings diag.List
		c.Lowering, findings = c.Mode.Provider.Lower(c.Program)
		for _, finding := range slices.Concat(program.Unbound, findings) {
			if finding.Severity == diag.SeverityError {
				c.Unbound.Add(finding)
			} else {
				c.Warnings.Add(finding)
			}
		}
	}
	c.Warnings = c.Warnings.Sorted()
	return c, nil
}

// Prepare is Compile for a project that is to be built or run, and so must have a host and its bindings.
func Prepare(p *project.Project) (*Compiled, error) {
	if _, err := ModeOf(p.Profile); err != nil {
		return &Compiled{Files: p.Files}, err
	}
	c, err := Compile(p)
	if err == nil {
		err = slices.Concat(c.Warnings, c.Unbound).Err()
	}
	return c, err
}

// Start runs a prepared app locally.
func (c *Compiled) Start(ctx context.Context) (host.App, error) {
	return c.Mode.Provider.Start(ctx, c.Program)
}

// Starter returns a function that prepares and starts a project, and adds what it warns of to warnings.
func Starter(ctx context.Context, warnings *diag.List) func(*project.Project) (host.App, error) {
	return func(p *project.Project) (host.App, error) {
		c, err := Prepare(p)
		if err != nil {
			return nil, err
		}
		*warnings = append(*warnings, c.Warnings...).Sorted()
		return c.Start(ctx)
	}
}
