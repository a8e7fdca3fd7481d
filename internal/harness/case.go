// Package harness loads a project's test cases, puts them to a running app and judges the answers.
package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"

	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/script"
)

// The `doc` tags in this file are the text of the harness reference.

// Case is one request and what must come of it. It sees only its own data, not the profile's dev data.
type Case struct {
	Name    string  `json:"name" doc:"What the report and --case call it."`
	Request Request `json:"request"`
	project.LocalData
	Grip              *project.Grip `json:"grip" doc:"Replaces the profile's GRIP settings."`
	MaxBodyBytes      int           `json:"maxBodyBytes" min:"1" doc:"Overrides limits.bodyBytes."`
	ContinuationTTLMs int           `json:"continuationTtlMs" min:"1" doc:"Overrides limits.durationMs."`
	Expect            Expectation   `json:"expect"`
}

// Request is what a case sends.
type Request struct {
	Method  string          `json:"method" doc:"The method; GET by default."`
	Path    string          `json:"path" doc:"The path and query; / by default."`
	URL     string          `json:"url" doc:"An absolute URL, in place of path."`
	Headers project.Headers `json:"headers" doc:"A record, or [name, value] pairs."`
	Body    project.Body    `json:"body" doc:"A string or a Uint8Array. Any other value is sent as JSON."`
}

// Expectation is what a case's answer must be.
type Expectation struct {
	Status    int             `json:"status" min:"100" max:"599" doc:"The status; 200 by default, and not checked if only error is given."`
	JSON      json.RawMessage `json:"json" doc:"The body, compared as JSON: the order of members does not count."`
	Text      *string         `json:"text" doc:"The body, compared exactly."`
	Headers   project.Headers `json:"headers" doc:"Headers that must be there, with an array for a name that repeats."`
	BodyClass string          `json:"bodyClass" oneof:"structured opaque" doc:"Whether the app made the body or passed it through."`
	Error     *ExpectedError  `json:"error" doc:"The failure that no error handler answered: its name, or { name, code, message } with message a pattern."`
}

// ExpectedError describes a failure that ran out of the error lane. Empty members match anything.
type ExpectedError struct {
	Name    string  `json:"name"`
	Code    string  `json:"code"`
	Message Pattern `json:"message"`
}

// DecodeScript reads a name or an object.
func (e *ExpectedError) DecodeScript(v script.Value) {
	if name, ok := v.Text(); ok {
		e.Name = name
		return
	}
	type fields ExpectedError
	v.Decode((*fields)(e))
}

// Pattern is a JavaScript regular expression. The zero Pattern matches anything.
type Pattern struct{ regexp *regexp2.Regexp }

// DecodeScript reads a regular expression, or a string that holds one.
func (p *Pattern) DecodeScript(v script.Value) {
	source, flags, ok := v.Pattern()
	if !ok {
		source, ok = v.Text()
	}
	options := regexp2.ECMAScript
	for flag, option := range map[string]regexp2.RegexOptions{"i": regexp2.IgnoreCase, "m": regexp2.Multiline, "s": regexp2.Singleline, "u": regexp2.Unicode} {
		if strings.Contains(flags, flag) {
			options |= option
		}
	}
	compiled, err := regexp2.Compile(source, options)
	if !ok || err != nil {
		v.Expected("a regular expression, or a string that is one")
		return
	}
	compiled.MatchTimeout = time.Second
	p.regexp = compiled
}

func (p Pattern) matches(text string) bool {
	if p.regexp == nil {
		return true
	}
	matched, _ := p.regexp.MatchString(text) // a match that times out is no match
	return matched
}

// Suite is a loaded harness.
type Suite struct {
	Cases    []Case
	Warnings diag.List
}

// Load evaluates the module that pulse.tests names. A name other than "" keeps only the cases that
// have it or, if none has, whose names contain it.
func Load(config *project.Config, name string) (*Suite, error) {
	path := config.Settings.Tests
	if path == "" {
		return nil, diag.Errorf(diag.HarnessInvalid, "The config has no pulse.tests.")
	}
	if _, err := os.Stat(config.Path(path)); err != nil {
		return nil, diag.Errorf(diag.HarnessInvalid, "pulse.tests names %s, which does not exist.", path)
	}
	suite := &Suite{}
	result := script.Evaluate(script.Options{Root: config.Root, Path: path, Code: diag.HarnessInvalid}, suite.decode)
	suite.Warnings = result.Diagnostics.Sorted()
	if err := result.Diagnostics.ErrAs(diag.HarnessInvalid); err != nil || name == "" {
		return suite, err
	}
	return suite, suite.keep(name)
}

func (s *Suite) decode(module *script.Module) {
	cases := module.Default
	if !cases.IsArray() {
		cases = cases.Get("cases")
	}
	if !cases.IsArray() {
		module.Default.Expected("{ cases: [...] } or an array of cases")
		return
	}
	for _, value := range cases.Members() {
		c := Case{Name: fmt.Sprintf("case %d", len(s.Cases)+1)}
		value.Decode(&c)
		if request := value.Get("request"); c.Request.Path != "" && c.Request.URL != "" {
			request.Errorf("has both a path and a url").Hint = "Keep one of them."
		} else if c.Request.Path != "" && !strings.HasPrefix(c.Request.Path, "/") {
			request.Get("path").Expected("a path that starts with /")
		}
		s.Cases = append(s.Cases, c)
	}
	if len(s.Cases) == 0 {
		module.Default.Errorf("has no cases").Hint = "Add one, such as { name: 'is up', request: { path: '/' }, expect: { status: 200 } }."
	}
}

func (s *Suite) keep(name string) error {
	var exact, partial []Case
	var names []string
	for _, c := range s.Cases {
		names = append(names, c.Name)
		if c.Name == name {
			exact = append(exact, c)
		} else if strings.Contains(c.Name, name) {
			partial = append(partial, c)
		}
	}
	if s.Cases = exact; len(exact) == 0 {
		s.Cases = partial
	}
	if len(s.Cases) == 0 {
		return diag.Errorf(diag.Usage, "No case is named %q.", name).WithHint(diag.DidYouMean(name, names))
	}
	return nil
}
