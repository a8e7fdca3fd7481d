package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectLate puts off the first garbage collection until the heap reaches 32 MB, which most commands
// never do. After that the heap may only triple, so that a large project does not pay for it in memory.
func collectLate() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstPercent, laterPercent = 800, 200 // the first goal is 4 MB times the percentage
	debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, laterPercent)
}
