package wasm

import "math"

// Local is a parameter, numbered from 0, or a local variable.
type Local int32

// Label is the target of a branch.
type Label int32

const (
	// Body is the function's own label: a branch to it returns.
	Body Label = 0
	// Caller is where unwinding goes on: the function returns, with any results.
	Caller Label = -1
)

// Instr is an instruction.
type Instr struct {
	Op Op
	// Index is a Local or a Label.
	Index int32
	// Value is a constant's bits, a memory offset, or an index into Func.Tables.
	Value int64
	// Symbol is a callee, a global, or what a constant or an offset is relative to.
	// It holds the result types of a block, and the Signature of a call_indirect.
	Symbol string
}

// Inlining says when the linker may put a function's code in place of a call.
type Inlining byte

// A function that is inlined must set each local before it reads it.
const (
	InlineNever Inlining = iota
	// InlineOnce is for a function with only one call in the module.
	InlineOnce
	InlineAlways
)

// Func is a function, and the builder of its code. The code has no final End.
// Code that cannot be reached is dropped, so it may be left in.
type Func struct {
	Name      string
	Signature Signature
	// Locals has the types of the parameters, then of the local variables.
	Locals []Type
	Code   []Instr
	// Tables has the labels of each br_table, the default last.
	Tables [][]Label
	// Labels is the highest label in use.
	Labels   Label
	Inlining Inlining
	// ImportModule and ImportName are set for a function of the host.
	ImportModule, ImportName string
}

// NewFunc gives an empty function that belongs to no module yet.
func NewFunc(name string, signature Signature) *Func {
	return &Func{Name: name, Signature: signature, Locals: signature.Params()}
}

// Local adds a variable, which starts as zero. An unused one costs nothing.
func (f *Func) Local(t Type) Local {
	f.Locals = append(f.Locals, t)
	return Local(len(f.Locals) - 1)
}

// NewLabel gives a label for an instruction that the caller emits itself.
func (f *Func) NewLabel() Label {
	f.Labels++
	return f.Labels
}

// Emit appends an instruction.
func (f *Func) Emit(in Instr) *Func {
	f.Code = append(f.Code, in)
	return f
}

// Op appends instructions that have no immediate.
func (f *Func) Op(ops ...Op) *Func {
	for _, op := range ops {
		f.Emit(Instr{Op: op})
	}
	return f
}

// I32 pushes a constant.
func (f *Func) I32(v int32) *Func { return f.Emit(Instr{Op: I32Const, Value: int64(v)}) }

// I64 pushes a constant.
func (f *Func) I64(v int64) *Func { return f.Emit(Instr{Op: I64Const, Value: v}) }

// F64 pushes a constant.
func (f *Func) F64(v float64) *Func {
	return f.Emit(Instr{Op: F64Const, Value: int64(math.Float64bits(v))})
}

// Address pushes the address of data, or the table index of a function, plus addend.
func (f *Func) Address(symbol string, addend int) *Func {
	return f.Emit(Instr{Op: I32Const, Symbol: symbol, Value: int64(addend)})
}

// Address64 is Address as an i64, for a tagged value.
func (f *Func) Address64(symbol string, addend int) *Func {
	return f.Emit(Instr{Op: I64Const, Symbol: symbol, Value: int64(addend)})
}

// Text pushes a Go string: an address and a length.
func (f *Func) Text(text string) *Func { return f.Address(Text(text), 0).I32(int32(len(text))) }

// Get pushes a local.
func (f *Func) Get(l Local) *Func { return f.Emit(Instr{Op: LocalGet, Index: int32(l)}) }

// Set pops into a local.
func (f *Func) Set(l Local) *Func { return f.Emit(Instr{Op: LocalSet, Index: int32(l)}) }

// Tee copies the top of the stack into a local.
func (f *Func) Tee(l Local) *Func { return f.Emit(Instr{Op: LocalTee, Index: int32(l)}) }

// GetGlobal pushes a global.
func (f *Func) GetGlobal(symbol string) *Func { return f.Emit(Instr{Op: GlobalGet, Symbol: symbol}) }

// SetGlobal pops into a global.
func (f *Func) SetGlobal(symbol string) *Func { return f.Emit(Instr{Op: GlobalSet, Symbol: symbol}) }

// Memory appends a load or a store, at an offset from its address operand.
func (f *Func) Memory(op Op, offset int) *Func { return f.Emit(Instr{Op: op, Value: int64(offset)}) }

// Call calls a function, and does not check for unwinding.
func (f *Func) Call(symbol string) *Func { return f.Emit(Instr{Op: Call, Symbol: symbol}) }

// CallChecked calls a function and branches to onUnwind if it unwinds. That is
// Caller, or a block without results. If the function cannot unwind in this
// module the check costs nothing, nor does code that only the check leads to.
func (f *Func) CallChecked(symbol string, onUnwind Label) *Func {
	return f.Call(symbol).Emit(Instr{Op: Check, Symbol: symbol, Index: int32(onUnwind)})
}

// CallIndirect calls the function whose table index is on top of the stack.
func (f *Func) CallIndirect(signature Signature) *Func {
	return f.Emit(Instr{Op: CallIndirect, Symbol: string(signature)})
}

// CallIndirectChecked is CallIndirect with the check of CallChecked, which
// stays if any function in the table with this signature can unwind.
func (f *Func) CallIndirectChecked(signature Signature, onUnwind Label) *Func {
	return f.CallIndirect(signature).Emit(Instr{Op: CheckIndirect, Symbol: string(signature), Index: int32(onUnwind)})
}

// Unwind branches to Caller or to a block without results, with Pending
// already set. Only this and checks that go to Caller make a function one
// that can unwind.
func (f *Func) Unwind(to Label) *Func { return f.Emit(Instr{Op: Unwind, Index: int32(to)}) }

// Linked pushes whether other code reaches a symbol. An If or a BrIf on it,
// also after I32Eqz, is decided by the linker, which drops the other way.
func (f *Func) Linked(symbol string) *Func { return f.Emit(Instr{Op: Linked, Symbol: symbol}) }

// Block opens a block. One that nothing branches to costs no bytes.
func (f *Func) Block(results ...Type) Label { return f.open(Block, results) }

// Loop opens a loop.
func (f *Func) Loop(results ...Type) Label { return f.open(Loop, results) }

// If pops a condition and opens a conditional.
func (f *Func) If(results ...Type) Label { return f.open(If, results) }

// IfLinked opens a conditional whose first arm is kept if other code reaches
// the symbol, and whose Else arm is kept otherwise.
func (f *Func) IfLinked(symbol string, results ...Type) Label { return f.Linked(symbol).If(results...) }

func (f *Func) open(op Op, results []Type) Label {
	label := f.NewLabel()
	f.Emit(Instr{Op: op, Index: int32(label), Symbol: string(results)})
	return label
}

// Else starts the second arm of the innermost conditional.
func (f *Func) Else() *Func { return f.Op(Else) }

// End closes the innermost block, loop or conditional.
func (f *Func) End() *Func { return f.Op(End) }

// Br branches.
func (f *Func) Br(to Label) *Func { return f.Emit(Instr{Op: Br, Index: int32(to)}) }

// BrIf pops a condition and branches if it is not zero.
func (f *Func) BrIf(to Label) *Func { return f.Emit(Instr{Op: BrIf, Index: int32(to)}) }

// BrTable pops an index into targets, and branches there or to otherwise.
func (f *Func) BrTable(targets []Label, otherwise Label) *Func {
	f.Tables = append(f.Tables, append(targets[:len(targets):len(targets)], otherwise))
	return f.Emit(Instr{Op: BrTable, Value: int64(len(f.Tables) - 1)})
}

// Zero gives the instructions that push the zero of a type.
func Zero(t Type) []Instr {
	switch t {
	case I64:
		return []Instr{{Op: I64Const}}
	case F64:
		return []Instr{{Op: F64Const}}
	case V128:
		return []Instr{{Op: I32Const}, {Op: I8x16Splat}}
	}
	return []Instr{{Op: I32Const}}
}
