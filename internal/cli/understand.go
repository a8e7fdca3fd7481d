package cli

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"pulse/internal/doctor"
	"pulse/internal/explain"
	"pulse/internal/inspect"
	"pulse/internal/openapi"
	"pulse/internal/output"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/terminal"
	"pulse/internal/version"
)

func (in *invocation) doctorCommand() *cobra.Command {
	var options doctor.Options
	command := in.projectCommand("doctor", "Check the config, types, bindings and outside tools",
		"Every profile is checked, unless --profile names one. This is the only command that reports type errors.")
	command.Flags().BoolVar(&options.Strict, "strict", false, "fail on a warning too")
	command.RunE = onProject(in, func(command *cobra.Command, p *project.Project) (*doctor.Report, error) {
		options.OnlySelected = in.profile != ""
		return doctor.Examine(command.Context(), p, options), nil
	})
	return command
}

func (in *invocation) inspectCommand() *cobra.Command {
	command := in.projectCommand("inspect", "Show the routes, their effects and the provider's bindings",
		"With --json it prints the whole plan but its code, and the module's imports and exports.")
	html := command.Flags().Bool("html", false, "write a page that draws each route's flow and what the module's bytes are spent on")
	out := command.Flags().String("out", "", "the page's path, relative to the project (default pulse-inspect.html in outDir)")
	command.Args = cobra.MatchAll(func(_ *cobra.Command, args []string) error {
		if *html && len(args) > 0 && path.Ext(args[len(args)-1]) == ".html" {
			return errors.New("--html takes no value; name the page with --out")
		}
		return nil
	}, command.Args)
	command.RunE = onProject(in, func(_ *cobra.Command, p *project.Project) (report, error) {
		inspected, err := inspect.Inspect(p)
		if err != nil || !*html && *out == "" {
			return inspected, err
		}
		page, err := inspected.Page()
		if err != nil {
			return nil, err
		}
		return output.Save(p, cmp.Or(*out, path.Join(p.Profile.OutDir, "pulse-inspect.html")), ".html", page, inspected.Files)
	})
	return command
}

func (in *invocation) openAPICommand() *cobra.Command {
	command := in.projectCommand("openapi", "Print the app's OpenAPI 3.1 document",
		"It comes from the routes, schemas and response cases, and needs no annotations.")
	name := command.Flags().String("name", "", "the API's title (default the folder's name)")
	out := command.Flags().String("out", "", "write it to this file, relative to the project")
	command.RunE = onProject(in, func(_ *cobra.Command, p *project.Project) (report, error) {
		compiled, err := pipeline.Compile(p)
		if err != nil {
			return nil, err
		}
		text := openapi.Document(compiled.Program.Plan, cmp.Or(*name, filepath.Base(p.Root)))
		if *out == "" {
			_, err := in.stdout.Write(text) // the same with or without --json
			return nil, err
		}
		return output.Save(p, *out, ".json", text, compiled.Files)
	})
	return command
}

func (in *invocation) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use: "explain [code]", Short: "Explain an error code",
		Long: "Explain an error code.\n\nIt shows a wrong and a right example. With no code, it lists them all.",
		Args: cobra.MaximumNArgs(1), ValidArgs: explain.Codes(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return in.print(explain.All(), nil)
			}
			return in.print(explain.Code(args[0]))
		},
	}
}

type versionReport struct {
	Status   string `json:"status"`
	Version  string `json:"version"`
	Platform string `json:"platform"`
}

func (r versionReport) Print(out *terminal.Printer) { out.Line("pulse ", r.Version, " ", r.Platform) }

func (in *invocation) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return in.print(versionReport{"ok", version.Number, runtime.GOOS + "/" + runtime.GOARCH}, nil)
		},
	}
}
