package wasm_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pulse/internal/wasm"
)

// generator writes random functions, and with each piece of code a Go function that does the same.
type generator struct {
	*rand.Rand
	f       *wasm.Func
	callees []meaning
	// voids and words are the open labels without a result, and with one.
	voids, words []wasm.Label
}

type state struct {
	locals [3]int32
	// leaving is the label that a branch is on its way to, with its value.
	leaving *wasm.Label
	carried int32
}

type meaning func(*state) int32

func (s *state) leave(to wasm.Label, value int32) int32 {
	if s.leaving == nil {
		s.leaving, s.carried = &to, value
	}
	return 0
}

// arrive gives the result of a construct whose code gave value.
func (s *state) arrive(at wasm.Label, value int32) int32 {
	if s.leaving != nil && *s.leaving == at {
		s.leaving, value = nil, s.carried
	}
	return value
}

func (g *generator) expression(depth int) meaning {
	local, constant := wasm.Local(g.IntN(3)), int32(g.IntN(3))
	choice := g.IntN(2)
	if depth > 0 {
		choice = g.IntN(12)
	}
	switch choice {
	case 0:
		g.f.I32(constant)
		return func(*state) int32 { return constant }
	case 1:
		g.f.Get(local)
		return func(s *state) int32 { return s.locals[local] }
	case 2:
		a, b := g.expression(depth-1), g.expression(depth-1)
		g.f.Op(wasm.I32Sub)
		return func(s *state) int32 { return a(s) - b(s) }
	case 3:
		a, b := g.expression(depth-1), g.expression(depth-1)
		g.f.Op(wasm.I32LtU, wasm.I32Eqz)
		return func(s *state) int32 { return int32(wasm.Truth(uint32(a(s)) >= uint32(b(s))).Value) }
	case 4:
		return g.assignment(depth, local)
	case 5, 6:
		return g.conditional(depth)
	case 7:
		return g.voidBlock(depth)
	case 8:
		a, to := g.expression(depth-1), g.words[g.IntN(len(g.words))]
		g.f.Br(to)
		return func(s *state) int32 { return s.leave(to, a(s)) }
	case 9:
		return g.exit(depth)
	}
	return g.call(depth)
}

func (g *generator) assignment(depth int, local wasm.Local) meaning {
	a := g.expression(depth - 1)
	g.f.Set(local)
	b := g.expression(depth - 1)
	return func(s *state) int32 {
		if value := a(s); s.leaving == nil {
			s.locals[local] = value
		}
		return b(s)
	}
}

func (g *generator) conditional(depth int) meaning {
	test := g.expression(depth - 1)
	label := g.f.If(wasm.I32)
	g.words = append(g.words, label)
	a := g.expression(depth - 1)
	g.f.Else()
	b := g.expression(depth - 1)
	g.f.End()
	g.words = g.words[:len(g.words)-1]
	return func(s *state) int32 {
		if test(s) != 0 {
			return s.arrive(label, a(s))
		}
		return s.arrive(label, b(s))
	}
}

func (g *generator) voidBlock(depth int) meaning {
	label := g.f.Block()
	g.voids = append(g.voids, label)
	a := g.expression(depth - 1)
	g.f.Op(wasm.Drop).End()
	g.voids = g.voids[:len(g.voids)-1]
	b := g.expression(depth - 1)
	return func(s *state) int32 {
		s.arrive(label, a(s))
		return b(s)
	}
}

// exit branches to a block without a result, or unwinds.
func (g *generator) exit(depth int) meaning {
	test, to := g.expression(depth-1), g.voids[g.IntN(len(g.voids))]
	if to == wasm.Caller {
		g.f.If()
		g.f.I32(1).SetGlobal(wasm.Pending).Unwind(to).End()
	} else {
		g.f.BrIf(to)
	}
	g.f.I32(7)
	return func(s *state) int32 {
		if test(s) != 0 {
			s.leave(to, 0)
		}
		return 7
	}
}

func (g *generator) call(depth int) meaning {
	if len(g.callees) == 0 {
		return g.expression(depth - 1)
	}
	index := g.IntN(len(g.callees))
	callee, a, b := g.callees[index], g.expression(depth-1), g.expression(depth-1)
	g.f.CallChecked(fmt.Sprint("f", index), wasm.Caller)
	return func(s *state) int32 {
		inner := state{locals: [3]int32{a(s), b(s)}}
		result := inner.arrive(wasm.Body, callee(&inner))
		if inner.leaving != nil {
			s.leave(wasm.Caller, 0)
		}
		return result
	}
}

func TestPruningAndInliningKeepTheMeaning(t *testing.T) {
	const functions, unwound = 4, -99
	for seed := range uint64(3000) {
		m, g := newModule(), generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		for i := range functions {
			g.f = m.Func(fmt.Sprint("f", i), wasm.Sig([]wasm.Type{wasm.I32, wasm.I32}, wasm.I32))
			g.f.Inlining = wasm.Inlining(g.IntN(3))
			g.f.I32(0).Set(g.f.Local(wasm.I32))
			g.voids, g.words = []wasm.Label{wasm.Caller}, []wasm.Label{wasm.Body}
			g.callees = append(g.callees, g.expression(1+g.IntN(4)))
		}
		main := m.Func("main", mapWord)
		caught := main.Block()
		main.Get(0).I32(1).CallChecked(g.f.Name, caught).Op(wasm.Return).End().I32(0).SetGlobal(wasm.Pending).I32(unwound)

		program, instance := start(t, m)
		for input := range int32(3) {
			s := state{locals: [3]int32{input, 1}}
			want := s.arrive(wasm.Body, g.callees[functions-1](&s))
			if s.leaving != nil {
				want = unwound
			}
			if got := int32(call(t, instance, uint64(input))); got != want {
				t.Fatalf("seed %d, input %d: got %d, want %d\n%s", seed, input, got, want, program.WAT())
			}
		}
	}
}
