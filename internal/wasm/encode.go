package wasm

import (
	"encoding/binary"
	"math"
	"slices"
)

// encoder is bytes in the making.
type encoder []byte

func (e *encoder) bytes(b ...byte) { *e = append(*e, b...) }

// counts appends numbers as unsigned LEB128.
func (e *encoder) counts(numbers ...int) {
	for _, n := range numbers {
		*e = binary.AppendUvarint(*e, uint64(n))
	}
}

// signed appends signed LEB128.
func (e *encoder) signed(n int64) {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		e.bytes(byte(n) | 0x80)
	}
	e.bytes(byte(n) & 0x7F)
}

// text appends texts, each after its length.
func (e *encoder) text(texts ...string) {
	for _, text := range texts {
		e.counts(len(text))
		*e = append(*e, text...)
	}
}

// The ids of sections, and other bytes of the binary format.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	tableSection    = 4
	memorySection   = 5
	globalSection   = 6
	exportSection   = 7
	elementSection  = 9
	codeSection     = 10
	dataSection     = 11

	functionNames     = 1
	functionKind      = 0
	memoryKind        = 2
	globalKind        = 3
	mutable           = 1
	functionType      = 0x60
	functionReference = 0x70
	emptyBlock        = 0x40

	miscellaneousPrefix = 0xFC
	vectorPrefix        = 0xFD
)

// section gives a section of count items, or nothing if there are none.
func section(id byte, count int, item func(e *encoder, i int)) encoder {
	if count == 0 {
		return nil
	}
	var items encoder
	for i := range count {
		item(&items, i)
	}
	return sectionOf(id, count, items)
}

func sectionOf(id byte, count int, items encoder) encoder {
	var counted encoder
	counted.counts(count)
	e := encoder{id}
	e.counts(len(counted) + len(items))
	return slices.Concat(e, counted, items)
}

func (p *Program) encode() {
	p.typeIndex = map[Signature]int{}
	for _, s := range p.functions[p.imports:] {
		p.bodies = append(p.bodies, p.linker.finish(s.pruned))
	}
	exports := p.linker.exports
	rest := slices.Concat(
		section(importSection, p.imports, func(e *encoder, i int) {
			f := p.functions[i].function
			e.text(f.ImportModule, f.ImportName)
			e.counts(functionKind, p.typeOf(f.Signature))
		}),
		section(functionSection, len(p.bodies), func(e *encoder, i int) { e.counts(p.typeOf(p.bodies[i].Signature)) }),
		section(tableSection, rank(p.hasTable()), func(e *encoder, _ int) { e.counts(functionReference, 0, len(p.table)+1) }),
		section(memorySection, 1, func(e *encoder, _ int) { e.counts(0, p.pages) }),
		section(globalSection, len(p.globals), func(e *encoder, i int) {
			g := p.globals[i].global
			e.bytes(byte(g.Type), mutable)
			p.encodeConstant(e, g.initialValue())
		}),
		section(exportSection, len(exports)+1, func(e *encoder, i int) {
			if i == len(exports) {
				e.text("memory")
				e.counts(memoryKind, 0)
				return
			}
			e.text(exports[i].name)
			e.counts(functionKind, p.linker.symbol(exports[i].symbol).index)
		}),
		section(elementSection, rank(len(p.table) > 0), p.encodeTable),
		section(codeSection, len(p.bodies), p.encodeBody),
		section(dataSection, len(p.segments), func(e *encoder, i int) {
			e.counts(0)
			p.encodeConstant(e, Number(I32, int64(p.segments[i].address)))
			e.text(string(p.segments[i].bytes))
		}),
	)
	// The other sections have found the types that this one lists.
	types := section(typeSection, len(p.types), func(e *encoder, i int) {
		e.bytes(functionType)
		e.text(string(p.types[i].Params()), p.types[i].results())
	})
	p.Binary = slices.Concat(encoder("\x00asm\x01\x00\x00\x00"), types, rest)
}

// BinaryWithNames is Binary with a section of function names, for profilers and stack traces.
func (p *Program) BinaryWithNames() []byte {
	var names encoder
	names.text("name")
	names = append(names, section(functionNames, len(p.functions), func(e *encoder, i int) {
		e.counts(i)
		e.text(identifier(p.functions[i].name))
	})...)
	e := append(encoder(slices.Clone(p.Binary)), customSection)
	e.text(string(names))
	return e
}

func (p *Program) encodeConstant(e *encoder, in Instr) {
	p.encodeInstruction(e, nil, in)
	e.bytes(byte(End))
}

func (p *Program) encodeTable(e *encoder, _ int) {
	e.counts(0)
	p.encodeConstant(e, Number(I32, 1))
	e.counts(len(p.table))
	for _, s := range p.table {
		e.counts(s.index)
	}
}

func (p *Program) encodeBody(e *encoder, i int) {
	f := p.bodies[i]
	var groups encoder
	count := 0
	for locals := f.Locals[f.Signature.paramCount():]; len(locals) > 0; count++ {
		run := 1
		for run < len(locals) && locals[run] == locals[0] {
			run++
		}
		groups.counts(run, int(locals[0]))
		locals = locals[run:]
	}
	body := make(encoder, 0, 3*len(f.Code))
	body.counts(count)
	body.bytes(groups...)
	for _, in := range f.Code {
		p.encodeInstruction(&body, f, in)
	}
	body.bytes(byte(End))
	e.counts(len(body))
	e.bytes(body...)
	p.sizes = append(p.sizes, Size{f.Name, len(body)})
}

func (p *Program) encodeInstruction(e *encoder, f *Func, in Instr) {
	if n, ok := smallWholeNumber(in); ok && f != nil {
		e.bytes(byte(I32Const))
		e.signed(n)
		e.bytes(byte(F64ConvertI32S))
		return
	}
	switch {
	case in.Op >= vector:
		e.bytes(vectorPrefix, byte(in.Op-vector))
	case in.Op >= miscellaneous:
		e.bytes(miscellaneousPrefix, byte(in.Op-miscellaneous))
	default:
		e.bytes(byte(in.Op))
	}
	switch in.Op {
	case Block, Loop, If:
		p.encodeBlockType(e, in.Symbol)
	case Br, BrIf, LocalGet, LocalSet, LocalTee:
		e.counts(int(in.Index))
	case BrTable:
		e.counts(len(f.Tables[in.Value]) - 1)
		for _, depth := range f.Tables[in.Value] {
			e.counts(int(depth))
		}
	case Call, GlobalGet, GlobalSet:
		e.counts(p.linker.symbol(in.Symbol).index)
	case CallIndirect:
		e.counts(p.typeOf(Signature(in.Symbol)), 0)
	case I32Const:
		e.signed(int64(int32(p.resolved(in))))
	case I64Const:
		e.signed(p.resolved(in))
	case F64Const:
		*e = binary.LittleEndian.AppendUint64(*e, uint64(in.Value))
	case MemorySize, MemoryGrow, MemoryFill:
		e.counts(0)
	case MemoryCopy:
		e.counts(0, 0)
	default:
		if in.Op.IsLoad() || in.Op.IsStore() {
			// The alignment is only a hint, and engines ignore it.
			e.counts(0, int(p.resolved(in)))
		}
	}
}

// smallWholeNumber gives the value of an f64.const that is shorter as a converted i32.const.
func smallWholeNumber(in Instr) (int64, bool) {
	if in.Op != F64Const {
		return 0, false
	}
	n := int64(int32(math.Float64frombits(uint64(in.Value))))
	return n, math.Float64bits(float64(n)) == uint64(in.Value)
}

func (p *Program) encodeBlockType(e *encoder, results string) {
	switch len(results) {
	case 0:
		e.bytes(emptyBlock)
	case 1:
		e.bytes(results[0])
	default:
		e.signed(int64(p.typeOf(Sig(nil, []Type(results)...))))
	}
}
