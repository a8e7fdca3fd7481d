// Package plan is the provider-neutral program: routes, effects, continuations and code, as plain data.
package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"pulse/internal/diag"
	"pulse/internal/schema"
)

// The versions of the plan's format and of the compiler that writes it.
const (
	Version         = "pulse.canonical-native-plan.v1"
	CompilerVersion = "pulse.canonical-api-compiler.v7"
)

// Plan is one application.
type Plan struct {
	Version  string   `json:"version"`
	Settings Settings `json:"settings"`
	// Capabilities is sorted.
	Capabilities  []string         `json:"capabilities"`
	Entries       []Entry          `json:"entries"`
	Effects       []Effect         `json:"effects"`
	Continuations []Continuation   `json:"continuations"`
	Schemas       *schema.Registry `json:"schemas,omitempty"`
	// Packages names the first-party packages whose lowering ran.
	Packages []string `json:"packages,omitempty"`
	// Code is nil when the native target refuses the application.
	Code *Code `json:"code,omitempty"`
}

// Settings is the part of the profile that is compiled in.
type Settings struct {
	// Reporting is the most detailed log level that is kept, from 0 (off) to 4 (debug).
	Reporting int `json:"reporting"`
	// Strict is set when every JSON read and write must name a schema.
	Strict      bool  `json:"strict"`
	RequireJSON bool  `json:"requireJson"`
	SchemaBytes int   `json:"schemaBytes"`
	BodyBytes   int   `json:"bodyBytes"`
	MemoryBytes int   `json:"memoryBytes"`
	Steps       int64 `json:"steps"`
	// Origins is nil when a fetch may reach any origin.
	Origins []string `json:"origins"`
	// Packages holds the constants that the packages' lowerers took from the profile.
	Packages map[string]string `json:"packages,omitempty"`
}

// Position is a place in the project's source.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Span serves the diagnostics of later stages.
	Span diag.Span `json:"-"`
}

// At returns the position at which a span starts.
func At(span diag.Span) Position {
	start := span.Position()
	return Position{File: span.Path(), Line: start.Line, Column: start.Column, Span: span}
}

// Hash identifies the plan: the SHA-256 of its JSON form.
func (p *Plan) Hash() string {
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(p); err != nil {
		panic(err) // a plan holds only what JSON can
	}
	return hex.EncodeToString(sum.Sum(nil))
}
