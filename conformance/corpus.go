// Package conformance is the corpus of edge cases that holds the guest and the JavaScript runtime together:
// one project, whose harness this package's tests run in every mode.
package conformance

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
)

//go:embed corpus/src/*.ts corpus/tests/*.ts corpus/.pulse/config.ts
var corpus embed.FS

// Modes lists the modes that the tests run the corpus in. Each is also the name of one of its profiles.
func Modes() []string {
	return []string{"standalone-native", "node-native", "node-javascript", "fastly-native", "fastly-javascript"}
}

// Hash identifies the corpus of this release.
func Hash() string {
	sum := sha256.New()
	// Embedded files cannot fail to read.
	_ = fs.WalkDir(corpus, ".", func(path string, _ fs.DirEntry, _ error) error {
		text, _ := corpus.ReadFile(path)
		_, err := fmt.Fprintf(sum, "%s %d\n%s", path, len(text), text)
		return err
	})
	return fmt.Sprintf("%x", sum.Sum(nil))
}
