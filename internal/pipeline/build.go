package pipeline

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"pulse/internal/diag"
	"pulse/internal/output"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/terminal"
)

// BuildOptions are those of `pulse compile` and `pulse build`.
type BuildOptions struct {
	// Out overrides the profile's outDir.
	Out     string
	EmitWAT bool
	// DryRun does everything but write.
	DryRun bool
}

// BuildReport is the result of `pulse compile` and `pulse build`.
type BuildReport struct {
	Status   string         `json:"status"`
	Profile  string         `json:"profile"`
	Provider project.Host   `json:"provider"`
	Target   project.Target `json:"target"`
	// OutDir is absolute.
	OutDir   string        `json:"outDir"`
	DryRun   bool          `json:"dryRun,omitempty"`
	PlanHash string        `json:"planHash"`
	Files    []output.File `json:"files"`
	Warnings diag.List     `json:"warnings"`

	shownDir string
}

// WritePortable writes the provider-neutral module and its plan, whatever the profile's host and target.
func WritePortable(p *project.Project, options BuildOptions) (*BuildReport, error) {
	c, err := Compile(p)
	if err != nil {
		return nil, err
	}
	files := output.Files{}
	if err := c.addPortable(files, options.EmitWAT); err != nil {
		return nil, err
	}
	return c.write(files, options)
}

// WriteBuild writes what is deployed to the profile's host.
func WriteBuild(p *project.Project, options BuildOptions) (*BuildReport, error) {
	c, err := Prepare(p)
	if err != nil {
		return nil, err
	}
	files, err := c.buildFiles(options.EmitWAT)
	if err != nil {
		return nil, err
	}
	if err := files.AddManifest(output.BuildManifest, c.manifest()); err != nil {
		return nil, err
	}
	return c.write(files, options)
}

func (c *Compiled) buildFiles(emitWAT bool) (output.Files, error) {
	files := output.Files{}
	if c.Project.Profile.Target == project.TargetNative {
		if err := c.addPortable(files, emitWAT); err != nil {
			return nil, err
		}
	} else if emitWAT {
		return nil, diag.Errorf(diag.Usage, "A JavaScript build has no module to print.").WithHint("Run `pulse compile --emit-wat`.")
	}
	built, err := c.Mode.Provider.Build(c.Program)
	for _, file := range built {
		files[file.Path] = file.Data
	}
	return files, err
}

func (c *Compiled) addPortable(files output.Files, emitWAT bool) error {
	module, err := c.Program.Portable()
	if err != nil {
		return err
	}
	files[provider.PortableModuleFile] = module.Binary
	if emitWAT {
		files[output.WATFile] = []byte(module.WAT())
		files[output.PlanTextFile] = []byte(c.Program.Plan.Code.String())
	}
	planText, err := json.Marshal(c.Program.Plan)
	if err != nil {
		return err
	}
	files[output.PlanFile] = append(planText, '\n')
	return files.AddManifest(output.CompileManifest, c.manifest())
}

func (c *Compiled) manifest() output.Manifest {
	profile := c.Project.Profile
	manifest := output.Manifest{
		Version: output.ManifestVersion, Profile: profile.Name, Provider: profile.Host, Target: profile.Target,
		PlanHash: c.PlanHash(),
	}
	if support := c.Support(); support != nil {
		manifest.TargetSupport = support.Evidence()
	}
	return manifest
}

// PlanHash identifies the plan. It is computed once.
func (c *Compiled) PlanHash() string {
	if c.planHash == "" {
		c.planHash = c.Program.Plan.Hash()
	}
	return c.planHash
}

func (c *Compiled) write(files output.Files, options BuildOptions) (*BuildReport, error) {
	profile := c.Project.Profile
	folder, err := output.Choose(c.Project, cmp.Or(options.Out, profile.OutDir), c.Files)
	if err == nil && !options.DryRun {
		err = folder.Write(files)
	}
	if err != nil {
		return nil, err
	}
	shownDir, _ := filepath.Rel(c.Project.Root, folder.Path) // Choose has found it to be inside
	return &BuildReport{
		Status: "ok", Profile: profile.Name, Provider: profile.Host, Target: profile.Target, OutDir: folder.Path,
		DryRun: options.DryRun, PlanHash: c.PlanHash(), Files: files.Describe(), Warnings: c.Warnings, shownDir: shownDir,
	}, nil
}

// Print lists the files with their sizes.
func (r *BuildReport) Print(out *terminal.Printer) {
	const filesShown = 20
	out.Diagnostics(r.Warnings)
	verb := "Wrote "
	if r.DryRun {
		verb = "Would write "
	}
	out.Line(terminal.Green.Of(verb+terminal.Count(len(r.Files), "file")), " for ", terminal.Bold.Of(r.Profile), " (", r.Provider, ", ", r.Target, ")")
	var rows [][]any
	for _, file := range r.Files[:min(len(r.Files), filesShown)] {
		rows = append(rows, []any{filepath.Join(r.shownDir, file.Path), terminal.Cyan.Of(terminal.Size(file.Bytes))})
	}
	if len(r.Files) > filesShown {
		rows = append(rows, []any{terminal.Dim.Of("... and " + terminal.Count(len(r.Files)-filesShown, "other"))})
	}
	out.Table("  ", rows)
}
