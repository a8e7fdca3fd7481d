// Package script evaluates the TypeScript modules that describe a project, its config and its test
// harness, and decodes what they export into Go structs. They run with no access to the host.
package script

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"pulse/internal/diag"
)

const (
	maxCallDepth = 2000
	bundleName   = "module.js"
)

// Options names a module and says how to run it.
type Options struct {
	// Root is the project's folder, and Path the module's path within it.
	Root, Path string
	// Code marks the errors found.
	Code diag.Code
	// Timeout bounds the evaluation. Zero means five seconds.
	Timeout time.Duration
}

// Result is what evaluating a module found, whether or not it succeeded.
type Result struct {
	Diagnostics diag.List
	// Files lists the absolute path of each file that was read.
	Files []string
}

// Module is an evaluated module. It is valid only during the callback of Evaluate.
type Module struct {
	// Default is the default export. If that was a function, it has been called with the scope.
	Default Value

	options Options
	vm      *goja.Runtime
	source  *diag.Source
	result  Result
}

// Evaluate bundles and runs a module, and if that succeeds, calls read with it.
func Evaluate(options Options, read func(*Module)) Result {
	m := &Module{options: options}
	m.source = readSource(m.options.Root, options.Path)
	if code, ok := m.bundle(); ok {
		m.run(code, read)
	}
	return m.result
}

func (m *Module) run(code string, read func(*Module)) {
	m.vm = goja.New()
	m.vm.SetMaxCallStackSize(maxCallDepth)
	m.vm.SetParserOptions(parser.WithDisableSourceMaps) // code passed to eval may not name a file to load
	timeout := cmp.Or(m.options.Timeout, 5*time.Second)
	timer := time.AfterFunc(timeout, func() { m.vm.Interrupt(nil) })
	defer timer.Stop()

	// Inside a call from the engine, an exception in a getter that read touches comes back as an error.
	session, _ := goja.AssertFunction(m.vm.ToValue(func() {
		m.Default = Value{module: m, value: m.defaultExport(code)}
		read(m)
	}))
	_, err := session(goja.Undefined())
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		m.reportThrow(interrupted.Stack(), "The module did not finish within "+timeout.String())
	} else if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		m.reportThrow(overflow.Stack(), "The module recurses too deeply")
	} else if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		m.reportThrow(thrown.Stack(), "The module threw "+m.describeThrown(thrown.Value()))
	}
}

func (m *Module) defaultExport(code string) goja.Value {
	program, err := goja.Compile(bundleName, code, true)
	if err != nil {
		panic(m.vm.NewTypeError("%v", err))
	}
	m.addEncodings()
	exported := m.vm.NewObject()
	rethrow(m.vm.Set("module", exported))
	_, err = m.vm.RunProgram(program)
	rethrow(err)

	var value goja.Value
	if exports, ok := exported.Get("exports").(*goja.Object); ok {
		value = exports.Get("default")
	}
	if factory, ok := goja.AssertFunction(value); ok {
		value, err = factory(goja.Undefined(), m.scope())
		rethrow(err)
	}
	return value
}

// rethrow passes an engine error up to the session's caller.
func rethrow(err error) {
	if err != nil {
		panic(err)
	}
}

func (m *Module) describeThrown(thrown goja.Value) string {
	text := "a value"
	describe, _ := goja.AssertFunction(m.vm.ToValue(func() { text = thrown.String() }))
	_, _ = describe(goja.Undefined()) // a toString that throws leaves the general wording
	return text
}

func (m *Module) reportThrow(stack []goja.StackFrame, message string) {
	span := diag.Span{Source: m.source}
	for _, frame := range stack {
		if at := frame.Position(); at.Line > 0 && at.Filename != bundleName && !strings.HasPrefix(at.Filename, embeddedNamespace+":") {
			source := readSource(m.options.Root, at.Filename)
			start := min(source.LineStart(at.Line)+at.Column, len(source.Text))
			span = diag.Span{Source: source, Start: start, End: start}
			break
		}
	}
	thrown := m.result.Diagnostics.Errorf(m.options.Code, span, "%s.", strings.TrimSuffix(message, "."))
	if strings.Contains(message, "ReferenceError") {
		thrown.Hint = "This file runs with JavaScript's own globals, btoa, atob and TextEncoder, and no access to the host. " +
			"Values for pulse dev can go in .env."
	}
}
