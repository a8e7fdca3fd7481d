package codegen

import (
	"fmt"
	"strings"

	"pulse/internal/cesu8"
	"pulse/internal/guest/js"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// shape gives the symbol of the static shape with these keys.
func (g *generator) shape(keys []string) string {
	return g.once(fmt.Sprintf("app.shape%q", keys), func(symbol string) {
		shape := js.Shape{Keys: make([]*js.String, len(keys))}
		for index, key := range keys {
			shape.Keys[index] = wasm.Ref[js.String](g.module, wasm.String(key))
		}
		g.module.Static(symbol, shape)
	})
}

// staticFunction gives the symbol of a function value that captures nothing. name may be empty.
func (g *generator) staticFunction(code, name string, kind js.FunctionKind) string {
	return g.once(code+"#value", func(symbol string) {
		value := js.Function{Object: js.Object{Class: wasm.Ref[js.Class](g.module, "js.FunctionClass")}, Kind: kind}
		if name != "" {
			value.Name = wasm.Ref[js.String](g.module, wasm.String(name))
		}
		g.module.Static(symbol, value).PutAddress(wasm.OffsetOf[js.Function]("Code"), code, 0)
	})
}

func functionKind(function *plan.Function) js.FunctionKind {
	kind := js.FunctionKind(function.Arity) << js.ArityShift
	switch function.Calling {
	case plan.Async:
		kind |= js.Async
	case plan.Forwarding:
		kind |= js.Forwarding
	case plan.Constructible:
		kind |= js.Constructible
	}
	return kind
}

// readableName is the function's name if the program can read it, and otherwise empty.
func readableName(function *plan.Function) string {
	if !function.Named {
		return ""
	}
	return cesu8.Encode(function.Name)
}

// likelySlots finds the slot that each name has most often among the schemas, literals and classes of a plan.
func likelySlots(p *plan.Plan) map[string]int {
	type place struct {
		name string
		slot int
	}
	votes, slots := map[place]int{}, map[string]int{}
	vote := func(name string, slot, weight int) {
		votes[place{name, slot}] += weight
		if best, ok := slots[name]; !ok || votes[place{name, slot}] > votes[place{name, best}] {
			slots[name] = slot
		}
	}
	// Most literals are written for a response and never read, while decoded data is there to be read.
	const schemaWeight = 4
	if p.Schemas != nil {
		for _, t := range p.Schemas.Types {
			for slot, member := range t.Members {
				vote(cesu8.Encode(member.Name), slot, schemaWeight)
			}
		}
	}
	for _, function := range p.Code.Functions {
		plan.WalkExpressions(function.Body, func(e *plan.Expr) {
			if e.Op == plan.Object || e.Op == plan.Shape {
				for slot, key := range e.Keys {
					vote(key, slot, 1)
				}
			}
		})
	}
	return slots
}

func isPrivate(key string) bool { return strings.HasPrefix(key, "\xFF") }
