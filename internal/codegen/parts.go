package codegen

import (
	"fmt"

	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// wazero takes quadratic time and memory to compile one long function. Module code can be as long as a table of data,
// so it is cut into parts. It runs only once, which lets the parts share its locals in static memory.

// partSize is about how many expressions a part has.
const partSize = 1000

func expressionSize(e *plan.Expr) (size int) {
	e.Walk(func(*plan.Expr) { size++ })
	return size
}

func statementSize(s *plan.Stmt) (size int) {
	plan.WalkExpressions([]*plan.Stmt{s}, func(*plan.Expr) { size++ })
	return size
}

// inParts calls write for each run of items that makes a part, with the index of its first.
func inParts[T any](items []T, size func(T) int, write func(first int, run []T)) {
	first, total := 0, 0
	for index, item := range items {
		if total += size(item); total >= partSize || index == len(items)-1 {
			write(first, items[first:index+1])
			first, total = index+1, 0
		}
	}
}

// part writes and calls a function that goes on with this one's code. Its arguments are on the stack.
func (c *compiler) part(params []wasm.Type, write func(part *compiler)) {
	c.parts++
	part := c.newCompiler(fmt.Sprintf("%s#part%d", c.frame, c.parts), wasm.Sig(params))
	part.analysis, part.frame = c.analysis, c.frame
	part.inCall(func() {
		write(part)
		part.leave()
	})
	c.call(part.f.Name)
}

func (c *compiler) bodyInParts() {
	inParts(c.source.Body, statementSize, func(_ int, run []*plan.Stmt) {
		c.part(nil, func(part *compiler) { part.statements(run) })
	})
}

// storeItems evaluates the items of a literal into its storage.
func (c *compiler) storeItems(storage wasm.Local, items []*plan.Expr) {
	if c.frame == "" || expressionSize(&plan.Expr{Args: items}) < 2*partSize {
		c.storeValues(storage, 0, c.operands(items))
		return
	}
	inParts(items, expressionSize, func(first int, run []*plan.Expr) {
		c.f.Get(storage)
		c.part([]wasm.Type{wasm.I32}, func(part *compiler) {
			part.atLine(c.knownLine)
			part.storeValues(0, 8*first, part.operands(run))
		})
	})
}
