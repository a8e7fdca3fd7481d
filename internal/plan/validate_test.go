package plan

import (
	"strings"
	"testing"
)

func TestValidateNamesEachFault(t *testing.T) {
	read, set := &Expr{Op: Local}, &Expr{Op: SetLocal, Args: []*Expr{{Op: Null}}}
	for want, body := range map[string][]*Stmt{
		"":                           {{Op: Block, Index: 1, Body: []*Stmt{{Op: Do, Value: set}, {Op: Break, Index: 1}}}, {Op: Return, Value: read}},
		"read before it is set":      {{Op: Do, Value: read}, {Op: Do, Value: set}},
		"block 1 is left from":       {{Op: Block, Index: 1}, {Op: Break, Index: 1}},
		"function that is not async": {{Op: Await, Value: &Expr{Op: Runtime}}},
		"no function 1":              {{Op: Do, Value: &Expr{Op: Static, Index: 1}}},
	} {
		err := (&Code{Functions: []*Function{{Locals: 1, Body: body}}}).Validate()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
