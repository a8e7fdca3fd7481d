package jscompute

import (
	"context"
	"encoding/base64"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/provider"
	"pulse/internal/provider/javascript"
	"pulse/internal/provider/javascript/bridge"
)

// scope names what a closure gets from packages/bridge/fastly-sandbox.ts in place of Node's globals. Those
// that js-compute lacks are undefined there, so that a package that needs one fails here as it would deployed.
var scope = []string{
	"addEventListener", "console", "fetch", "globalThis", "module", "require", "Response", "self",
	"__dirname", "__filename", "AbortController", "AbortSignal", "Buffer", "clearImmediate", "exports", "global",
	"Intl", "MessageChannel", "navigator", "process", "setImmediate", "WebAssembly", "WebSocket",
}

// Start runs the closure in the node on PATH, over stand-ins for the `fastly:*` modules.
func Start(ctx context.Context, program *compiler.Program, service Service) (host.App, error) {
	files, err := bundle(program, service)
	if err != nil {
		return nil, err
	}
	closure, err := asFunction(files)
	if err != nil {
		return nil, err
	}
	main, err := javascript.Bundle{
		Entry: "bridge/main-fastly.ts", Output: bridge.MainFile, Modules: service.module(),
	}.Build()
	if err != nil {
		return nil, err
	}
	main = append(main, service.assetFiles("", true)...)
	return bridge.Start(ctx, program.Project.Root, append(main, provider.File{Path: "closure.cjs", Data: closure}))
}

// asFunction makes the closure's module a function of its scope, which can be run anew for each request.
func asFunction(files []provider.File) ([]byte, error) {
	var code, sourceMap []byte
	for _, file := range files {
		if file.Path == SourceFile {
			code = file.Data
		} else {
			sourceMap = file.Data
		}
	}
	wrapped := esbuild.Transform(string(code)+"//# sourceMappingURL=data:application/json;base64,"+base64.StdEncoding.EncodeToString(sourceMap), esbuild.TransformOptions{
		Format:         esbuild.FormatCommonJS,
		Charset:        esbuild.CharsetUTF8,
		Sourcemap:      esbuild.SourceMapInline,
		SourcesContent: esbuild.SourcesContentExclude,
		Banner:         `"use strict"; module.exports = ({ ` + strings.Join(scope, ", ") + ` }) => (() => {`,
		Footer:         "})()",
	})
	if len(wrapped.Errors) > 0 {
		return nil, diag.Errorf(diag.SyntaxError, "The closure cannot run in Node: %s.", wrapped.Errors[0].Text)
	}
	return wrapped.Code, nil
}
