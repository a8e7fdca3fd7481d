package cli

import (
	"github.com/spf13/cobra"

	"pulse/internal/harness"
	"pulse/internal/project"
)

// configFor loads the config of the project being completed. A broken one completes nothing.
func configFor(args []string) *project.Config {
	root, err := project.FindRoot(directory(args))
	if err != nil {
		return &project.Config{}
	}
	config, _ := project.LoadConfig(root)
	return config
}

func completeProfile(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, profile := range configFor(args).Profiles {
		names = append(names, cobra.CompletionWithDesc(profile.Name, profile.Mode()))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeCase(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if suite, err := harness.Load(configFor(args), ""); err == nil {
		for _, c := range suite.Cases {
			names = append(names, c.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// addCompletionCommand adds cobra's, which by itself answers an unknown shell with its help and the status 0.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	command, _, _ := root.Find([]string{"completion"}) // it was just added
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
}
