// Package cli is the command line: it parses arguments, calls the package that does the work, and
// prints the result as text or JSON.
package cli

import (
	"cmp"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/scaffold"
	"pulse/internal/server"
	"pulse/internal/terminal"
	"pulse/internal/version"
)

// invocation is one run of the pulse command.
type invocation struct {
	stdout, stderr io.Writer
	json           bool
	profile        string
	// started is set once the command line has been accepted.
	started bool
	// events is set by the commands whose JSON is one event a line.
	events *server.Events
	exit   diag.ExitClass
}

// report is the result of a command. Its JSON form is what --json prints.
type report interface{ Print(*terminal.Printer) }

// Run runs a command line and returns its exit status.
func Run(args []string, stdout, stderr io.Writer) int {
	in := &invocation{stdout: stdout, stderr: stderr}
	root := in.rootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args when given nil
	root.SetOut(stdout)
	root.SetErr(stderr)
	addCompletionCommand(root)
	command := root
	err := diag.Contain(func() (err error) {
		command, err = root.ExecuteC()
		return err
	})
	switch {
	case err == nil:
		return int(in.exit)
	case in.started:
		return in.fail(diag.From(err))
	}
	in.json = in.json || slices.Contains(args, "--json") // parsing stops at the first mistake
	return in.fail(usageFailure(command, err))
}

func (in *invocation) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:     "pulse",
		Short:   "Compile TypeScript HTTP handlers to small Wasm modules, and test and serve them",
		Version: version.Number,
		// Failures are printed in one place, in Run.
		SilenceErrors: true, SilenceUsage: true, DisableSuggestions: true,
		PersistentPreRun: func(*cobra.Command, []string) { in.started = true },
	}
	root.SetVersionTemplate("pulse " + version.Number + "\n")
	root.PersistentFlags().BoolVar(&in.json, "json", false, "print JSON in place of text")
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Develop", []*cobra.Command{in.initCommand(), in.devCommand(), in.testCommand()}},
		{"Ship", []*cobra.Command{in.buildCommand(), in.compileCommand(), in.verifyCommand(), in.serveCommand()}},
		{"Understand", []*cobra.Command{in.doctorCommand(), in.inspectCommand(), in.openAPICommand(), in.explainCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	root.AddCommand(in.versionCommand())
	return root
}

// projectCommand gives a command the [directory] argument and the --profile flag.
func (in *invocation) projectCommand(name, short, long string) *cobra.Command {
	command := directoryCommand(name, short, long)
	command.Flags().StringVar(&in.profile, "profile", "", "the profile to use (default PULSE_PROFILE, then pulse.defaultProfile)")
	_ = command.RegisterFlagCompletionFunc("profile", completeProfile) // the flag exists
	return command
}

func directoryCommand(name, short, long string) *cobra.Command {
	return &cobra.Command{
		Use: name + " [directory]", Short: short, Long: strings.TrimSpace(short + ".\n\n" + long),
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
}

func directory(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

func (in *invocation) profileName() string {
	return cmp.Or(in.profile, os.Getenv("PULSE_PROFILE"))
}

// onProject makes the body of a command that loads the project, does one thing and ends.
func onProject[R report](in *invocation, do func(*cobra.Command, *project.Project) (R, error)) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		collectLate()
		p, err := project.Load(directory(args), in.profileName())
		if err != nil {
			return err
		}
		scaffold.RefreshTypes(p.Config)
		return in.print(do(command, p))
	}
}

func (in *invocation) print(result report, err error) error {
	if err != nil || result == nil {
		return err
	}
	if verdict, ok := result.(interface{ Failed() bool }); ok && verdict.Failed() {
		in.exit = diag.ExitFailed
	}
	if in.json {
		return in.printJSON(result)
	}
	result.Print(terminal.New(in.stdout))
	return nil
}

func (in *invocation) printJSON(value any) error {
	encoder := json.NewEncoder(in.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
