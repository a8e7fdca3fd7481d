package codec

import (
	"math"

	"pulse/internal/guest/js"
	guest "pulse/internal/guest/schema"
	"pulse/internal/pattern"
	"pulse/internal/schema"
	"pulse/internal/wasm"
)

// kinds is a type's variants, sorted by the kind of value that they take.
type kinds struct {
	strings, numbers []schema.Ref
	// words has a bit for each of null, false and true that is taken.
	words      uint32
	containers bool
}

func (c *Codecs) kindsOf(ref schema.Ref) kinds {
	var k kinds
	for _, variant := range c.registry.Alternatives(ref) {
		switch t := c.registry.Type(variant); t.Kind {
		case schema.String:
			k.strings = append(k.strings, variant)
		case schema.Number:
			k.numbers = append(k.numbers, variant)
		case schema.Null:
			k.words |= 1 << js.Null
		case schema.Boolean:
			for _, word := range [...]bool{false, true} {
				if t.Literal == nil || t.Literal == word {
					k.words |= 1 << js.Bool(word)
				}
			}
		default:
			k.containers = true
		}
	}
	return k
}

// scalar is how one kind of scalar is read and written: by a guest routine that checks the common bounds, which
// are its last arguments, and by a generated filter for any others.
type scalar struct {
	routine   string
	arguments []wasm.Instr
	filter    string
}

func (s scalar) call(f *wasm.Func, verb string) {
	for _, argument := range s.arguments {
		f.Emit(argument)
	}
	f.CallChecked("schema."+verb+s.routine, wasm.Caller)
}

func i32(n uint32) wasm.Instr { return wasm.Instr{Op: wasm.I32Const, Value: int64(int32(n))} }

func i64(f float64) wasm.Instr { return wasm.Instr{Op: wasm.I64Const, Value: int64(f)} }

// onlyScalar gives the scalar of a type that takes one kind of scalar and nothing else.
func (c *Codecs) onlyScalar(ref schema.Ref) (scalar, bool) {
	switch k := c.kindsOf(ref); {
	case k.containers:
	case len(k.strings) == 0 && len(k.numbers) == 0:
		return wordScalar(k.words), true
	case k.words == 0 && len(k.numbers) == 0:
		return c.stringScalar(ref, k.strings), true
	case k.words == 0 && len(k.strings) == 0:
		return c.numberScalar(ref, k.numbers), true
	}
	return scalar{}, false
}

func wordScalar(words uint32) scalar {
	return scalar{routine: "Word", arguments: []wasm.Instr{i32(words)}}
}

func lengthArguments(t *schema.Type) []wasm.Instr {
	return []wasm.Instr{i32(uint32(t.MinLength)), i32(maxLength(t) - uint32(t.MinLength))}
}

func (c *Codecs) stringScalar(owner schema.Ref, variants []schema.Ref) scalar {
	if t := c.registry.Type(variants[0]); len(variants) == 1 && t.Literal == nil && t.Pattern == "" {
		return scalar{routine: "String", arguments: lengthArguments(t)}
	}
	return scalar{"String", lengthArguments(&schema.Type{}), c.filter("strings", "js.Value.IsString", owner, variants)}
}

func bounds(t *schema.Type) (low, high float64) {
	low, high = -math.MaxFloat64, math.MaxFloat64
	if t.Minimum != nil {
		low = *t.Minimum
	}
	if t.Maximum != nil {
		high = *t.Maximum
	}
	return low, high
}

func (c *Codecs) numberScalar(owner schema.Ref, variants []schema.Ref) scalar {
	t := c.registry.Type(variants[0])
	low, high := bounds(t)
	switch {
	case len(variants) > 1 || t.Literal != nil:
	case !t.Integer && t.Minimum == nil && t.Maximum == nil:
		return scalar{routine: "Number"}
	case t.Integer && low >= math.MinInt32 && high <= math.MaxUint32 && math.Ceil(low) <= math.Floor(high):
		return scalar{routine: "Integer", arguments: []wasm.Instr{i64(math.Ceil(low)), i64(math.Floor(high))}}
	}
	return scalar{routine: "Number", filter: c.filter("numbers", "js.Value.IsNumber", owner, variants)}
}

// filter defines a function that turns a value of one kind into Invalid unless a variant takes it.
func (c *Codecs) filter(role, isKind string, owner schema.Ref, variants []schema.Ref) string {
	return c.function(role, owner, wasm.Sig([]wasm.Type{wasm.I64}, wasm.I64), func(f *wasm.Func) {
		const value = 0
		taken := f.Block()
		f.Get(value).Call(isKind).Op(wasm.I32Eqz).BrIf(taken)
		var literals []any
		for _, variant := range variants {
			if t := c.registry.Type(variant); t.Literal != nil {
				literals = append(literals, t.Literal)
			} else {
				emitTest(f, value, t)
				f.BrIf(taken)
			}
		}
		if len(literals) > 0 {
			c.defineValues(f.Name+".literals", literals)
			f.Get(value).Address(f.Name+".literals", 0).I32(int32(len(literals))).Call("schema.IndexOf").I32(0).Op(wasm.I32GeS).BrIf(taken)
		}
		f.I64(int64(guest.Invalid)).Op(wasm.Return).End().Get(value)
	})
}

// emitTest pushes whether a string or a number meets a type's constraints.
func emitTest(f *wasm.Func, value wasm.Local, t *schema.Type) {
	f.Get(value)
	if t.Kind == schema.Number {
		low, high := bounds(t)
		f.F64(low).F64(high).I32(map[bool]int32{true: 1}[t.Integer]).Call("schema.InRange")
		return
	}
	for _, argument := range lengthArguments(t) {
		f.Emit(argument)
	}
	if f.Call("schema.HasLength"); t.Pattern != "" {
		program, err := pattern.Compile(t.Pattern, t.PatternFlags)
		if err != nil {
			panic(err) // The registry's reader has compiled it.
		}
		f.If(wasm.I32)
		f.Get(value).Text(program).Call("schema.Matches").Else().I32(0).End()
	}
}
