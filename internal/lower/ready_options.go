package lower

import (
	"math"
	"slices"
	"strings"

	"pulse/internal/abi"
	"pulse/internal/plan"
)

// isString reports whether an expression can only give a string, so that converting it runs no code.
func isString(e *plan.Expr) bool {
	for e.Op == plan.Binary && e.Text == "+" && e.Args[1].Op != plan.String {
		e = e.Args[0]
	}
	return e.Op == plan.String || e.Op == plan.Join || e.Op == plan.Binary && e.Text == "+"
}

// isReadyName takes a plain header name that an app may send. It starts with a letter, since an object puts numbers first.
func isReadyName(name string) bool {
	return name != "" && name[0] > '9' && strings.Trim(name, hostCharacters+strings.ToUpper(hostCharacters)) == "" &&
		!slices.Contains(strings.Fields(abi.HostsOwnHeaders), strings.ToLower(name))
}

// withReadyOptions applies fetch options whose form the source shows: a constant method and timeout, and headers
// that are strings. It gives nil for any others, which the module then reads from an object, at a cost in bytes only.
func withReadyOptions(op, options *plan.Expr) *plan.Expr {
	if options.Op != plan.Object {
		return nil
	}
	for index, key := range options.Keys {
		switch value := options.Args[index]; {
		case key == "method" && value.Op == plan.String && slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}, value.Text):
			op = runtime("web.WithMethod", op, value)
		case key == "timeoutMs" && value.Op == plan.Number && value.Number > 0 && value.Number < math.MaxInt32:
			op = runtime("web.WithTimeout", op, integer(int(math.Ceil(value.Number))))
		case key == "headers" && value.Op == plan.Object:
			for at, name := range value.Keys {
				if !isReadyName(name) || !isString(value.Args[at]) {
					return nil
				}
				op = runtime("web.WithHeader", op, text(strings.ToLower(name)), value.Args[at])
			}
		default:
			return nil
		}
	}
	return op
}
