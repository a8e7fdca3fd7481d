package difftest

import (
	"github.com/evanw/esbuild/pkg/api"

	"pulse/internal/oracle"
)

type nodeProgram struct {
	Code   string   `json:"code"`
	Inputs []string `json:"inputs"`
}

// runOnNode gives the log of each program for each input. It skips the programs that were refused.
func (b Batch) runOnNode(differences []Difference) (logs [][]string, err error) {
	programs := make([]nodeProgram, len(b.Programs))
	for i, program := range b.Programs {
		code, problem := stripTypes(program.Source)
		if problem != "" {
			differences[i].Refusal = problem
		}
		programs[i] = nodeProgram{code, program.Inputs}
		if differences[i].Found() {
			programs[i].Inputs = []string{}
		}
	}
	handle, _ := stripTypes(script("handle.ts"))
	describe, _ := stripTypes(b.describer())
	err = oracle.Ask("script/node.ts", map[string]any{"handle": handle, "describe": describe, "word": word, "programs": programs}, &logs)
	return logs, err
}

func stripTypes(source string) (code, problem string) {
	result := api.Transform(source, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatCommonJS})
	if len(result.Errors) > 0 {
		return "", api.FormatMessages(result.Errors, api.FormatMessagesOptions{})[0]
	}
	return string(result.Code), ""
}
