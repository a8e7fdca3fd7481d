package codegen

import (
	"fmt"

	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// quickGlobals is how many module variables are Wasm globals. wazero's compiler spends time on each global at each
// call, so the rest are in memory.
const quickGlobals = 32

var (
	loads  = map[wasm.Type]wasm.Op{wasm.I32: wasm.I32Load, wasm.I64: wasm.I64Load, wasm.F64: wasm.F64Load}
	stores = map[wasm.Type]wasm.Op{wasm.I32: wasm.I32Store, wasm.I64: wasm.I64Store, wasm.F64: wasm.F64Store}
)

func (g *generator) globalSymbol(index int) string {
	return fmt.Sprintf("app.$%s#%d", g.plan.Code.Globals[index], index)
}

func (g *generator) defineGlobals() {
	for index := range g.plan.Code.Globals {
		if index < quickGlobals {
			g.module.Global(g.globalSymbol(index), wasm.I64).Value = holeBits
		} else {
			g.module.Data(g.globalSymbol(index), 8, 8).Put(0, 8, uint64(holeBits))
		}
	}
}

func (c *compiler) getGlobal(index int) {
	if index < quickGlobals {
		c.f.GetGlobal(c.globalSymbol(index))
	} else {
		c.f.I32(0).Emit(wasm.Instr{Op: wasm.I64Load, Symbol: c.globalSymbol(index)})
	}
}

func (c *compiler) setGlobal(index int, value *plan.Expr) {
	if index < quickGlobals {
		c.value(value, boxed)
		c.f.SetGlobal(c.globalSymbol(index))
	} else {
		c.f.I32(0)
		c.value(value, boxed)
		c.f.Emit(wasm.Instr{Op: wasm.I64Store, Symbol: c.globalSymbol(index)})
	}
}

func (c *compiler) localType(index int) wasm.Type {
	return max(c.localKinds[index], boxed).wasmTypes()[0]
}

func (c *compiler) getLocal(index int) {
	if c.frame == "" {
		c.f.Get(c.locals[index])
	} else {
		c.f.I32(0).Emit(wasm.Instr{Op: loads[c.localType(index)], Symbol: c.frame, Value: 8 * int64(index)})
	}
}

// setLocal assigns what push pushes.
func (c *compiler) setLocal(index int, push func()) {
	if c.frame == "" {
		push()
		c.f.Set(c.locals[index])
	} else {
		c.f.I32(0)
		push()
		c.f.Emit(wasm.Instr{Op: stores[c.localType(index)], Symbol: c.frame, Value: 8 * int64(index)})
	}
}
