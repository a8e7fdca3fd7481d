package jscompute

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pulse/internal/output"
)

func TestTheGateRefusesAChangedClosure(t *testing.T) {
	for cause, test := range map[string]struct {
		file          string
		old, new      string
		afterManifest bool
	}{
		"does not have the hash":   {SourceFile, "app", "other", true},
		"not the ones that":        {PackageFile, `"3.`, `"^3.`, false},
		"the ones that this pulse": {LockFile, "sha512-", "sha256-", false},
	} {
		files, folder := output.Files{SourceFile: []byte("app"), PackageFile: packageJSON, LockFile: lockJSON}, t.TempDir()
		changed := bytes.Replace(files[test.file], []byte(test.old), []byte(test.new), 1)
		if !test.afterManifest {
			files[test.file] = changed
		}
		if err := files.AddManifest(output.BuildManifest, output.Manifest{Version: output.ManifestVersion}); err != nil {
			t.Fatal(err)
		}
		files[test.file] = changed
		if err := writeFiles(folder, files, SourceFile, PackageFile, LockFile, output.BuildManifest); err != nil {
			t.Fatal(err)
		}
		if _, err := Gate(t.Context(), folder); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("with %s changed: %v", test.file, err)
		}
		if _, err := os.Stat(filepath.Join(folder, ArtifactFile)); err == nil {
			t.Errorf("with %s changed, there is an artifact", test.file)
		}
	}
}

func TestTheToolchainIsPinnedAndNamesNoRegistry(t *testing.T) {
	if _, err := readPins(packageJSON, lockJSON); err != nil {
		t.Error(err)
	}
	if !bytes.Contains(packageJSON, []byte(asModule+" "+SourceFile+" "+ArtifactFile)) {
		t.Error("the build script and the gate compile differently")
	}
	if bytes.Contains(lockJSON, []byte(`"resolved"`)) {
		t.Error("the lock file has download addresses")
	}
}
