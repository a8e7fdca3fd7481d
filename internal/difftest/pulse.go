package difftest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/provider/standalone/engine"
	"pulse/internal/wasm"
)

const programFile = "program%d.ts"

// runOnPulse gives the log of each program for each input, and notes the programs that it refuses.
func (b Batch) runOnPulse(differences []Difference) ([][]string, error) {
	compiled, err := b.compile(differences)
	for err != nil && noteRefusals(err, differences) {
		compiled, err = b.compile(differences)
	}
	if err != nil {
		return nil, err
	}
	module, err := compiled.Link(func(module *wasm.Module) {
		if compiler.AddPortableABI(module); b.Lean {
			module.Set("mem.Small", true)
			module.Set("js.RunsOnce", true)
		}
	})
	if err != nil {
		return nil, err
	}
	app, err := engine.Start(context.Background(), module.Binary, engine.Options{RequestMemory: compiled.Project.Profile.Limits.MemoryBytes})
	if err != nil {
		return nil, err
	}
	defer app.Close()
	env := host.LocalEnvironment(project.LocalData{Config: project.Variables{"WORD": word}}, compiled.Project.Profile.Limits, nil)
	logs := make([][]string, len(b.Programs))
	for i, program := range b.Programs {
		for _, input := range program.Inputs {
			result, err := host.Send(app, *env, host.Request{Method: "POST", URL: fmt.Sprint("/", i), Body: []byte(input)})
			if err != nil {
				return nil, err
			}
			log := string(result.Body)
			if result.Failure != nil {
				log = fmt.Sprintf("%+v", *result.Failure)
				if result.Failure.Code == string(diag.LimitExceeded) {
					differences[i] = Difference{OverLimit: true, Input: input}
				}
			}
			logs[i] = append(logs[i], log)
		}
	}
	return logs, nil
}

// noteRefusals reports whether the error blames a program that had no fault yet.
func noteRefusals(err error, differences []Difference) (noted bool) {
	for _, d := range diag.From(err).Diagnostics {
		var i int
		if d.Span.Source == nil || d.Severity != diag.SeverityError {
			continue
		}
		if _, err := fmt.Sscanf(d.Span.Source.Path, programFile, &i); err == nil && !differences[i].Found() {
			differences[i].Refusal = fmt.Sprintf("%s at %.200q", d.Message, d.Span.Source.Text[d.Span.Start:d.Span.End])
			noted = true
		}
	}
	return noted
}

// compile builds an app with a route for each program that has not been refused.
func (b Batch) compile(differences []Difference) (*compiler.Program, error) {
	files := map[string]string{".pulse/config.ts": script("config.ts"), "handle.ts": script("handle.ts"), "describe.ts": b.describer()}
	var index strings.Builder
	index.WriteString(script("index.ts"))
	if b.Pooled {
		files["pool.ts"] = script("pool.ts")
		index.WriteString("import { pool } from './pool.js'\napp.get('/pool', pool)\n")
	}
	for i, program := range b.Programs {
		if !differences[i].Found() {
			files[fmt.Sprintf(programFile, i)] = program.Source
			fmt.Fprintf(&index, "import p%[1]d from './program%[1]d.js'\napp.post('/%[1]d', handle(p%[1]d))\n", i)
		}
	}
	files["index.ts"] = index.String()
	root, err := os.MkdirTemp("", "pulse-difftest-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	if err := os.Mkdir(filepath.Join(root, ".pulse"), 0o755); err != nil {
		return nil, err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			return nil, err
		}
	}
	loaded, err := project.Load(root, "")
	if err != nil {
		return nil, err
	}
	return compiler.Compile(loaded)
}
