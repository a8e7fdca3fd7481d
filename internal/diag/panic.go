package diag

import (
	"fmt"
	"runtime"
	"strings"
)

// Contain runs work, and turns a panic in it into an Internal error that names where the panic began.
func Contain(work func() error) (err error) {
	defer func() {
		fault := recover()
		if fault == nil {
			return
		}
		const framesShown = 6
		callers := make([]uintptr, 64)
		frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
		var places []string
		for more := true; more && len(places) < framesShown; {
			var frame runtime.Frame
			if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
				places = append(places, fmt.Sprintf("in %s, line %d", frame.Function, frame.Line))
			}
		}
		err = Errorf(Internal, "%v\n%s", fault, strings.Join(places, "\n"))
	}()
	return work()
}
