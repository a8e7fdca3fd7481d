package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectLate puts off the first garbage collection until the heap reaches 64 MB, which most commands
// never do. After that the collector runs as usual, so a large project takes no more memory for it.
func collectLate() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const percentFor64MB, usualPercent = 1600, 100 // the first goal is 4 MB times the percentage
	debug.SetGCPercent(percentFor64MB)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}
