// Package oracle asks Node what JavaScript does. Tests and table generators
// take their expected values from it.
package oracle

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed caller.ts
var caller string

// Ask calls the default export of the TypeScript file at path with input, in
// UTC, and decodes what it returns into output. Both cross as JSON.
func Ask(path string, input, output any) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	bundle := api.Build(api.BuildOptions{
		EntryPoints: []string{path},
		Bundle:      true,
		Platform:    api.PlatformNode,
		Format:      api.FormatCommonJS,
		Banner:      map[string]string{"js": "'use strict'"},
	})
	if len(bundle.Errors) > 0 {
		return fmt.Errorf("bundle %s: %s", path, api.FormatMessages(bundle.Errors, api.FormatMessagesOptions{}))
	}
	request, err := json.Marshal(map[string]any{"module": string(bundle.OutputFiles[0].Contents), "input": input})
	if err != nil {
		return err
	}
	var stderr bytes.Buffer
	node := exec.Command("node", "--eval", string(api.Transform(caller, api.TransformOptions{
		Loader: api.LoaderTS,
		Format: api.FormatCommonJS,
	}).Code))
	node.Env = append(os.Environ(), "TZ=UTC")
	node.Stdin, node.Stderr = bytes.NewReader(request), &stderr
	answer, err := node.Output()
	if err != nil {
		return fmt.Errorf("node %s: %w\n%s", path, err, stderr.Bytes())
	}
	return json.Unmarshal(answer, output)
}
