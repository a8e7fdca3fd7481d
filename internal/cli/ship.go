package cli

import (
	"github.com/spf13/cobra"

	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/server"
	"pulse/internal/verify"
)

func (in *invocation) buildCommand() *cobra.Command {
	return in.writeCommand(pipeline.WriteBuild, "build", "Write what is deployed to the profile's host",
		"pulse-build.json lists each file's SHA-256. The same sources give the same bytes, and a failed\nbuild leaves the last good output in place.")
}

func (in *invocation) compileCommand() *cobra.Command {
	return in.writeCommand(pipeline.WritePortable, "compile", "Write the portable Wasm module and its plan",
		"The module is the same for every host, so no bindings are needed.")
}

func (in *invocation) writeCommand(write func(*project.Project, pipeline.BuildOptions) (*pipeline.BuildReport, error), name, short, long string) *cobra.Command {
	var options pipeline.BuildOptions
	command := in.projectCommand(name, short, long)
	command.Flags().StringVar(&options.Out, "out", "", "the output folder, relative to the project (default outDir)")
	command.Flags().BoolVar(&options.EmitWAT, "emit-wat", false, "also write the portable module and the plan's code as text")
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "list the files and write nothing")
	command.RunE = onProject(in, func(_ *cobra.Command, p *project.Project) (*pipeline.BuildReport, error) { return write(p, options) })
	return command
}

func (in *invocation) verifyCommand() *cobra.Command {
	var options pipeline.VerifyOptions
	command := directoryCommand("verify", "Run the harness in every mode and compare the answers",
		"A mode that has no profile gets one derived from the default profile. A mode that cannot run is\nshown with its reason, and fails the command.")
	command.Flags().StringSliceVar(&options.Profiles, "profile", nil, "compare only these profiles; repeat it, or separate them with commas")
	_ = command.RegisterFlagCompletionFunc("profile", completeProfile) // the flag exists
	command.Flags().BoolVar(&options.Release, "release", false, "also compile the Fastly JavaScript build with its pinned tools, and record the hashes")
	name := caseFlag(command)
	command.PreRun = func(*cobra.Command, []string) {
		if len(options.Profiles) > 0 {
			in.profile = options.Profiles[0]
		}
	}
	command.RunE = onProject(in, func(command *cobra.Command, p *project.Project) (*verify.Report, error) {
		options.Case = *name
		return pipeline.Verify(command.Context(), p, options)
	})
	return command
}

func (in *invocation) serveCommand() *cobra.Command {
	command := in.projectCommand("serve", "Serve a standalone build in production",
		"The directory is a build, which needs no sources, or a project, which is built first. Config and\n"+
			"secrets come from the environment. On SIGTERM, the requests in flight finish.")
	address := addressFlags(command, "HOST", "PORT")
	command.RunE = func(command *cobra.Command, args []string) error {
		in.events = server.NewEvents(in.stdout, in.json)
		ctx, stop := untilSignal(command.Context())
		defer stop()
		built, err := server.Build(directory(args), in.profileName(), in.events)
		if err != nil {
			return err
		}
		return server.Serve(ctx, built, address(), in.events)
	}
	return command
}
