package wasm

// Op is an instruction's opcode.
type Op uint16

// Ops with a prefix byte, and those of the linker, are numbered from these.
const (
	miscellaneous = 0x100
	vector        = 0x110
	linkTime      = 0x190
)

// The instructions that Pulse uses, named as in the text format.
const (
	Unreachable       Op = 0x00
	Nop               Op = 0x01
	Block             Op = 0x02
	Loop              Op = 0x03
	If                Op = 0x04
	Else              Op = 0x05
	End               Op = 0x0B
	Br                Op = 0x0C
	BrIf              Op = 0x0D
	BrTable           Op = 0x0E
	Return            Op = 0x0F
	Call              Op = 0x10
	CallIndirect      Op = 0x11
	Drop              Op = 0x1A
	Select            Op = 0x1B
	LocalGet          Op = 0x20
	LocalSet          Op = 0x21
	LocalTee          Op = 0x22
	GlobalGet         Op = 0x23
	GlobalSet         Op = 0x24
	I32Load           Op = 0x28
	I64Load           Op = 0x29
	F64Load           Op = 0x2B
	I32Load8S         Op = 0x2C
	I32Load8U         Op = 0x2D
	I32Load16S        Op = 0x2E
	I32Load16U        Op = 0x2F
	I32Store          Op = 0x36
	I64Store          Op = 0x37
	F64Store          Op = 0x39
	I32Store8         Op = 0x3A
	I32Store16        Op = 0x3B
	MemorySize        Op = 0x3F
	MemoryGrow        Op = 0x40
	I32Const          Op = 0x41
	I64Const          Op = 0x42
	F64Const          Op = 0x44
	I32Eqz            Op = 0x45
	I32Eq             Op = 0x46
	I32Ne             Op = 0x47
	I32LtS            Op = 0x48
	I32LtU            Op = 0x49
	I32GtS            Op = 0x4A
	I32GtU            Op = 0x4B
	I32LeS            Op = 0x4C
	I32LeU            Op = 0x4D
	I32GeS            Op = 0x4E
	I32GeU            Op = 0x4F
	I64Eqz            Op = 0x50
	I64Eq             Op = 0x51
	I64Ne             Op = 0x52
	I64LtS            Op = 0x53
	I64LtU            Op = 0x54
	I64GtS            Op = 0x55
	I64GtU            Op = 0x56
	I64LeS            Op = 0x57
	I64LeU            Op = 0x58
	I64GeS            Op = 0x59
	I64GeU            Op = 0x5A
	F64Eq             Op = 0x61
	F64Ne             Op = 0x62
	F64Lt             Op = 0x63
	F64Gt             Op = 0x64
	F64Le             Op = 0x65
	F64Ge             Op = 0x66
	I32Clz            Op = 0x67
	I32Ctz            Op = 0x68
	I32Popcnt         Op = 0x69
	I32Add            Op = 0x6A
	I32Sub            Op = 0x6B
	I32Mul            Op = 0x6C
	I32DivS           Op = 0x6D
	I32DivU           Op = 0x6E
	I32RemS           Op = 0x6F
	I32RemU           Op = 0x70
	I32And            Op = 0x71
	I32Or             Op = 0x72
	I32Xor            Op = 0x73
	I32Shl            Op = 0x74
	I32ShrS           Op = 0x75
	I32ShrU           Op = 0x76
	I32Rotl           Op = 0x77
	I32Rotr           Op = 0x78
	I64Clz            Op = 0x79
	I64Ctz            Op = 0x7A
	I64Popcnt         Op = 0x7B
	I64Add            Op = 0x7C
	I64Sub            Op = 0x7D
	I64Mul            Op = 0x7E
	I64DivS           Op = 0x7F
	I64DivU           Op = 0x80
	I64RemS           Op = 0x81
	I64RemU           Op = 0x82
	I64And            Op = 0x83
	I64Or             Op = 0x84
	I64Xor            Op = 0x85
	I64Shl            Op = 0x86
	I64ShrS           Op = 0x87
	I64ShrU           Op = 0x88
	I64Rotl           Op = 0x89
	I64Rotr           Op = 0x8A
	F64Abs            Op = 0x99
	F64Neg            Op = 0x9A
	F64Ceil           Op = 0x9B
	F64Floor          Op = 0x9C
	F64Trunc          Op = 0x9D
	F64Nearest        Op = 0x9E
	F64Sqrt           Op = 0x9F
	F64Add            Op = 0xA0
	F64Sub            Op = 0xA1
	F64Mul            Op = 0xA2
	F64Div            Op = 0xA3
	F64Min            Op = 0xA4
	F64Max            Op = 0xA5
	F64Copysign       Op = 0xA6
	I32WrapI64        Op = 0xA7
	I32TruncF64S      Op = 0xAA
	I32TruncF64U      Op = 0xAB
	I64ExtendI32S     Op = 0xAC
	I64ExtendI32U     Op = 0xAD
	I64TruncF64S      Op = 0xB0
	I64TruncF64U      Op = 0xB1
	F32DemoteF64      Op = 0xB6
	F64ConvertI32S    Op = 0xB7
	F64ConvertI32U    Op = 0xB8
	F64ConvertI64S    Op = 0xB9
	F64ConvertI64U    Op = 0xBA
	F64PromoteF32     Op = 0xBB
	I64ReinterpretF64 Op = 0xBD
	F64ReinterpretI64 Op = 0xBF
	I32Extend8S       Op = 0xC0
	I32Extend16S      Op = 0xC1
	I32TruncSatF64S   Op = miscellaneous + 0x02
	I32TruncSatF64U   Op = miscellaneous + 0x03
	I64TruncSatF64S   Op = miscellaneous + 0x06
	I64TruncSatF64U   Op = miscellaneous + 0x07
	MemoryCopy        Op = miscellaneous + 0x0A
	MemoryFill        Op = miscellaneous + 0x0B
	V128Load          Op = vector + 0x00
	V128Store         Op = vector + 0x0B
	I8x16Swizzle      Op = vector + 0x0E
	I8x16Splat        Op = vector + 0x0F
	I8x16Eq           Op = vector + 0x23
	I8x16LtS          Op = vector + 0x25
	I8x16LtU          Op = vector + 0x26
	V128And           Op = vector + 0x4E
	V128Or            Op = vector + 0x50
	V128Xor           Op = vector + 0x51
	I8x16Bitmask      Op = vector + 0x64
	I8x16ShrU         Op = vector + 0x6D
	I8x16Add          Op = vector + 0x6E
	I8x16Sub          Op = vector + 0x71
)

// The instructions that the linker resolves.
const (
	// Linked pushes 1 if other code reaches Symbol, else 0.
	Linked Op = linkTime + iota
	// Check branches to a label if the call of Symbol before it is unwinding.
	Check
	// CheckIndirect is Check after a call_indirect, whose signature is in Symbol.
	CheckIndirect
	// Unwind branches to a label, whatever is on the stack.
	Unwind
)

// IsLoad reports whether op reads memory at an address and an offset.
func (op Op) IsLoad() bool { return op >= I32Load && op <= I32Load16U || op == V128Load }

// IsStore reports whether op writes memory at an address and an offset.
func (op Op) IsStore() bool { return op >= I32Store && op <= I32Store16 || op == V128Store }

// accessSize is how many bytes a load or a store touches.
func (op Op) accessSize() int {
	switch op {
	case I32Load8S, I32Load8U, I32Store8:
		return 1
	case I32Load16S, I32Load16U, I32Store16:
		return 2
	case I32Load, I32Store:
		return 4
	case V128Load, V128Store:
		return 16
	}
	return 8
}

// stackEffect gives how many values an instruction other than a call adds to the stack, and at most how many it pushes.
func (op Op) stackEffect() (growth, gives int) {
	switch op {
	case Block, Loop, If, BrIf, Drop, LocalSet, GlobalSet, MemoryCopy, MemoryFill:
		return opTable[op].growth, 0
	}
	return opTable[op].growth, rank(!op.IsStore())
}

// IsConst reports whether op pushes a constant.
func (op Op) IsConst() bool { return op >= I32Const && op <= F64Const }

// Opens reports whether op starts a construct that End closes.
func (op Op) Opens() bool { return op >= Block && op <= If }

func (op Op) usesLocal() bool { return op >= LocalGet && op <= LocalTee }

func (op Op) usesLabel() bool { return op.Opens() || op == Br || op == BrIf || op >= Check }

// String gives the name in the text format.
func (op Op) String() string { return opTable[op].name }
