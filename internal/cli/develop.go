package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"pulse/internal/harness"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/scaffold"
	"pulse/internal/server"
)

func (in *invocation) initCommand() *cobra.Command {
	var options scaffold.Options
	command := directoryCommand("init", "Create a project",
		"It has the profiles local, node and fastly, a harness, a tsconfig.json and a .gitignore.\nEditors find the API's types with no npm install.")
	command.Flags().StringVar(&options.Name, "name", "", "the project's name (default the folder's)")
	command.Flags().BoolVar(&options.Force, "force", false, "overwrite files that exist")
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "list the files and write nothing")
	command.RunE = func(_ *cobra.Command, args []string) error {
		options.Dir = directory(args)
		return in.print(scaffold.Init(options))
	}
	return command
}

func (in *invocation) devCommand() *cobra.Command {
	var options server.DevOptions
	command := in.projectCommand("dev", "Serve the app, and reload it on each save",
		"A reload drops no request and keeps the KV data. After an error, the last good build goes on serving.\n"+
			"Config and secrets come from the profile's dev key and .env, never from the environment.")
	address := addressFlags(command, "dev.host", "dev.port")
	command.Flags().BoolVar(&options.NoWatch, "no-watch", false, "build once and do not reload")
	command.Flags().BoolVar(&options.Once, "once", false, "stop after the first request")
	command.RunE = func(command *cobra.Command, args []string) error {
		collectLate()
		in.events, options.Address = server.NewEvents(in.stdout, in.json), address()
		p, err := project.Load(directory(args), in.profileName())
		if err != nil {
			return err
		}
		ctx, stop := untilSignal(command.Context())
		defer stop()
		return server.Dev(ctx, p, in.profileName(), options, in.events)
	}
	return command
}

func (in *invocation) testCommand() *cobra.Command {
	command := in.projectCommand("test", "Run the test harness",
		"Each case runs against the compiled app in the profile's mode, with its own fixtures and no network.")
	name := caseFlag(command)
	command.RunE = onProject(in, func(command *cobra.Command, p *project.Project) (*harness.Report, error) {
		return pipeline.Test(command.Context(), p, *name)
	})
	return command
}

func caseFlag(command *cobra.Command) *string {
	name := command.Flags().String("case", "", "run only the cases that have this name, or else contain it")
	_ = command.RegisterFlagCompletionFunc("case", completeCase) // the flag exists
	return name
}

// addressFlags adds --host and --port, and returns a function that gives the ones that were set.
func addressFlags(command *cobra.Command, hostDefault, portDefault string) func() server.Address {
	flags := command.Flags()
	host := flags.String("host", "", "the address to listen on (default "+hostDefault+", then 127.0.0.1)")
	port := flags.Int("port", 0, "the port; 0 picks a free one (default "+portDefault+", then 8787)")
	return func() (address server.Address) {
		if *host != "" {
			address.Host = host
		}
		if flags.Changed("port") {
			address.Port = port
		}
		return address
	}
}

// untilSignal gives a context that the first SIGINT or SIGTERM ends. A second one ends the process.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	signal.Ignore(syscall.SIGPIPE) // a server outlives the reader of its logs
	return ctx, stop
}
