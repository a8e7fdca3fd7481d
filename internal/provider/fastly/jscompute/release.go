package jscompute

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"pulse/internal/diag"
	"pulse/internal/output"
	"pulse/internal/provider/javascript/bridge"
)

// ArtifactFile is the runtime Wasm that js-compute makes of a closure.
const ArtifactFile = "bin/main.wasm"

const compilerScript = "node_modules/@fastly/js-compute/dist/cli/js-compute-runtime-cli.js"

// asModule, which the closure's build script has too, keeps the code an ES module. Without it js-compute makes
// a sloppy script, in which a write to a frozen object passes in silence.
const asModule = "--enable-experimental-top-level-await"

// Release binds a runtime Wasm to the closure and the tools that it was made from.
type Release struct {
	// ClosureSHA256 is the hash of the closure's files as `sha256sum` lists them, in order of path.
	ClosureSHA256  string            `json:"closureSha256"`
	Artifact       string            `json:"artifact"`
	ArtifactSHA256 string            `json:"artifactSha256"`
	Pins           map[string]string `json:"pins"`
}

// Gate compiles the build in folder with the pinned tools, adds ArtifactFile to it, and records both in its
// manifest. It fails if a file no longer has its recorded hash, or a pin differs. It deploys nothing.
func Gate(ctx context.Context, folder string) (*Release, error) {
	manifest, err := output.ReadManifest(folder, output.BuildManifest)
	if err != nil {
		return nil, err
	}
	files, err := readUnchanged(folder, manifest)
	if err != nil {
		return nil, err
	}
	delete(files, ArtifactFile)
	release := &Release{Artifact: ArtifactFile, ClosureSHA256: closureHash(files)}
	if release.Pins, err = readPins(files[PackageFile], files[LockFile]); err != nil || !bytes.Equal(files[LockFile], lockJSON) {
		return nil, mismatch("The closure's %s and %s are not the ones that this pulse pins.", PackageFile, LockFile)
	}
	if files[ArtifactFile], err = compile(ctx, files, release.Pins); err != nil {
		return nil, err
	}
	release.ArtifactSHA256 = fmt.Sprintf("%x", sha256.Sum256(files[ArtifactFile]))
	manifest.Release = release
	if err := files.AddManifest(output.BuildManifest, manifest); err != nil {
		return nil, err
	}
	return release, writeFiles(folder, files, ArtifactFile, output.BuildManifest)
}

func mismatch(format string, arguments ...any) error {
	return diag.Errorf(diag.BuildInvalid, format, arguments...).WithHint("Run pulse build again, and change nothing in its output.")
}

func readUnchanged(folder string, manifest output.Manifest) (output.Files, error) {
	files := output.Files{}
	for _, file := range manifest.Files {
		data, err := os.ReadFile(filepath.Join(folder, file.Path))
		if err != nil || fmt.Sprintf("%x", sha256.Sum256(data)) != file.SHA256 {
			return nil, mismatch("%s does not have the hash that %s records.", file.Path, output.BuildManifest)
		}
		files[file.Path] = data
	}
	return files, nil
}

func closureHash(files output.Files) string {
	var listing []byte
	for _, file := range files.Describe() {
		listing = fmt.Appendf(listing, "%s  %s\n", file.SHA256, file.Path)
	}
	return fmt.Sprintf("%x", sha256.Sum256(listing))
}

func writeFiles(folder string, files output.Files, paths ...string) error {
	for _, path := range paths {
		file := filepath.Join(folder, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, files[path], 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// readPins gives the version of each tool, and fails unless the lock file has exactly that version.
func readPins(packageFile, lockFile []byte) (map[string]string, error) {
	var wanted struct{ DevDependencies map[string]string }
	var locked struct {
		Packages map[string]struct{ Version string }
	}
	err := errors.Join(json.Unmarshal(packageFile, &wanted), json.Unmarshal(lockFile, &locked))
	for _, name := range []string{"@fastly/js-compute", "esbuild"} {
		if version := wanted.DevDependencies[name]; version == "" || version != locked.Packages["node_modules/"+name].Version {
			err = errors.Join(err, fmt.Errorf("%s is not pinned", name))
		}
	}
	return wanted.DevDependencies, err
}

func compile(ctx context.Context, closure output.Files, pins map[string]string) ([]byte, error) {
	node, _, err := bridge.FindNode(ctx)
	if err != nil {
		return nil, err
	}
	tools, err := installedTools(ctx, pins)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "pulse-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	inputs := []string{SourceFile}
	for name := range closure {
		if path.Dir(name) == embeddedFolder {
			inputs = append(inputs, name)
		}
	}
	if err := writeFiles(scratch, closure, inputs...); err != nil {
		return nil, err
	}
	if err := runTool(ctx, scratch, "js-compute", node, filepath.Join(tools, compilerScript), asModule, SourceFile, ArtifactFile); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(scratch, ArtifactFile))
}

// installedTools gives the folder, in the user's cache, that holds the lock file's packages. Only the first
// use needs the npm registry.
func installedTools(ctx context.Context, pins map[string]string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", diag.Errorf(diag.ToolFailed, "There is no cache folder for js-compute: %w.", err)
	}
	lockHash := sha256.Sum256(lockJSON)
	folder := filepath.Join(cache, "pulse", "tools", fmt.Sprintf("js-compute-%x", lockHash[:6]))
	if _, err := os.Stat(folder); err != nil {
		if err := install(ctx, folder); err != nil {
			return "", err
		}
	}
	for name, version := range pins {
		var installed struct{ Version string }
		text, _ := os.ReadFile(filepath.Join(folder, "node_modules", name, PackageFile))
		if json.Unmarshal(text, &installed) != nil || installed.Version != version {
			return "", diag.Errorf(diag.ToolFailed, "The installed %s is not the pinned %s.", name, version).WithHint("Delete " + folder + " and try again.")
		}
	}
	return folder, nil
}

// install fills a folder beside the final one, so that an install that is cut short is never used.
func install(ctx context.Context, folder string) error {
	staging := fmt.Sprintf("%s.%d", folder, os.Getpid())
	defer func() { _ = os.RemoveAll(staging) }()
	if err := writeFiles(staging, output.Files{PackageFile: packageJSON, LockFile: lockJSON}, PackageFile, LockFile); err != nil {
		return err
	}
	if err := runTool(ctx, staging, "npm ci", "npm", "ci", "--include=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"); err != nil {
		return err
	}
	if err := os.Rename(staging, folder); err != nil && !os.IsExist(err) {
		return err
	}
	return nil
}

func runTool(ctx context.Context, folder, name, program string, arguments ...string) error {
	command := exec.CommandContext(ctx, program, arguments...)
	command.Dir = folder
	if printed, err := command.CombinedOutput(); err != nil {
		return diag.Errorf(diag.ToolFailed, "%s failed: %w.\n%s", name, err, bytes.TrimSpace(printed))
	}
	return nil
}
