package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pulse/internal/diag"
	"pulse/internal/terminal"
)

// fail prints the failure that ends a command, and returns its exit status.
func (in *invocation) fail(failure *diag.Error) int {
	switch {
	case !in.json:
		terminal.New(in.stderr).Error(failure)
	case in.events != nil:
		in.events.Fatal(failure)
	default:
		_ = in.printJSON(struct { // there is nowhere to report a closed output
			Status string      `json:"status"`
			Error  *diag.Error `json:"error"`
		}{"error", failure})
	}
	return int(failure.Exit())
}

func usageFailure(command *cobra.Command, err error) *diag.Error {
	var typed string
	var known []string
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed = "--" + unknown.GetSpecifiedName()
		command.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
	} else if _, notCommand := fmt.Sscanf(err.Error(), "unknown command %q", &typed); notCommand == nil {
		for _, sibling := range command.Commands() {
			known = append(known, sibling.Name())
		}
	}
	message := err.Error()
	hint := diag.DidYouMean(typed, known) + " Run `" + command.CommandPath() + " --help` for the usage."
	return diag.Errorf(diag.Usage, "%s%s.", strings.ToUpper(message[:1]), message[1:]).WithHint(strings.TrimSpace(hint))
}
