// Package doctor checks all that can be wrong with a project before it runs: its config, types,
// bindings and eligibility, and the outside tools that it needs.
package doctor

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/output"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/javascript/bridge"
	"pulse/internal/scaffold"
	"pulse/internal/terminal"
	"pulse/internal/typescript"
	"pulse/packages"
)

// Options are those of `pulse doctor`.
type Options struct {
	// OnlySelected leaves the other profiles unchecked.
	OnlySelected bool
	// Strict makes a warning fail the run.
	Strict bool
}

// Examine runs every check, whatever the earlier ones found.
func Examine(ctx context.Context, p *project.Project, options Options) *Report {
	r := &Report{Profile: p.Profile.Name}
	r.add("config", terminal.Count(len(p.Profiles), "profile"), p.Warnings, nil)
	r.checkHarness(p)
	profiles := p.Profiles
	if options.OnlySelected {
		profiles = []*project.Profile{p.Profile}
	}
	for _, profile := range profiles {
		r.checkProfile(&project.Project{Config: p.Config, Profile: profile}, profile == p.Profile)
	}
	r.checkTypes(p)
	r.checkNode(ctx, profiles, p.Profile)
	r.conclude(options.Strict)
	return r
}

func (r *Report) checkHarness(p *project.Project) {
	if p.Settings.Tests == "" {
		r.add("harness", "none; name one in pulse.tests", nil, nil)
	} else if suite, err := harness.Load(p.Config, ""); err != nil {
		r.add("harness", "", nil, err)
	} else {
		r.add("harness", terminal.Count(len(suite.Cases), "case"), suite.Warnings, nil)
	}
}

func (r *Report) checkTypes(p *project.Project) {
	others := slices.DeleteFunc([]string{project.ConfigFile, p.Settings.Schema, p.Settings.Tests}, func(path string) bool { return path == "" })
	checked := typescript.Check(typescript.Options{Root: p.Root, Entry: p.Settings.Entry}, others, packages.Types(p.Settings.Schema))
	r.add("types", "no errors", checked.Diagnostics, scaffold.WriteTypes(p.Config))
}

// checkNode fails only if the selected profile needs a Node that is missing. For another, it warns.
func (r *Report) checkNode(ctx context.Context, profiles []*project.Profile, selected *project.Profile) {
	needsNode := func(profile *project.Profile) bool {
		mode, _ := pipeline.ModeOf(profile)
		return mode.Engine == pipeline.EngineNode
	}
	if !slices.ContainsFunc(profiles, needsNode) {
		return
	}
	path, version, err := bridge.FindNode(ctx)
	if err != nil && !needsNode(selected) {
		failure := diag.From(err)
		r.add("node", "needed by other profiles", diag.List{{Code: failure.Code, Severity: diag.SeverityWarning, Message: failure.Message, Hint: failure.Hint}}, nil)
		return
	}
	r.add("node", version+" at "+path, nil, err)
}

func (r *Report) checkProfile(p *project.Project, selected bool) {
	profile := p.Profile
	summary := string(profile.Host) + ", " + string(profile.Target)
	c, err := pipeline.Compile(p)
	var findings diag.List
	if err == nil {
		findings = slices.Concat(c.Warnings, c.Unbound)
		if support := c.Support(); support != nil {
			summary += "; " + support.Project.String()
		}
		if len(c.Program.NativeRefusals) > 0 {
			summary += "; not eligible for the native target"
		}
		_, err = output.Choose(p, profile.OutDir, c.Files)
	}
	if err == nil {
		_, _, err = provider.AssetFiles(p)
	}
	r.add("profile "+profile.Name, summary, findings, err)
	if selected && c.Program != nil && c.Program.Plan != nil {
		r.checkLocalValues(p, provider.NeedsOf(c.Program))
	}
}

// checkLocalValues finds the secrets that would be missing under `pulse dev`.
func (r *Report) checkLocalValues(p *project.Project, needs provider.Needs) {
	data, err := p.DevData()
	var findings diag.List
	for _, name := range needs.Secrets {
		if err == nil && data.Secrets[name] == "" {
			guess := diag.DidYouMean(name, slices.DeleteFunc(slices.Collect(maps.Keys(data.Secrets)), func(set string) bool { return set == name }))
			findings.Warnf(diag.SecretMissing, diag.Span{}, "The app reads the secret %s, which pulse dev does not have.", name).Hint =
				strings.TrimSpace("Add " + name + "=... to " + project.EnvFile + ". " + guess)
		}
	}
	var parts []string
	for _, need := range []struct {
		kind  string
		names []string
	}{{"config", needs.Config}, {"secrets", slices.Concat(needs.Secrets, needs.OptionalSecrets)}, {"KV", needs.KV}} {
		if len(need.names) > 0 {
			parts = append(parts, need.kind+" "+strings.Join(need.names, ", "))
		}
	}
	r.add("bindings", cmp.Or(strings.Join(parts, "; "), "no config, secrets or KV"), findings, err)
}
