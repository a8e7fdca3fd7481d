package wasm

import (
	"encoding/binary"
)

// decoder reads the binary format. Past the end of its input, or after bad input, it reads zeros and has failed.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) bytes(n int) []byte {
	if n < 0 || n > len(d.rest) {
		d.rest, d.failed = nil, true
		return nil
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

// count reads unsigned LEB128.
func (d *decoder) count() int {
	n, size := binary.Uvarint(d.rest)
	if size <= 0 || n >= 1<<31 {
		d.rest, d.failed = nil, true
		return 0
	}
	d.rest = d.rest[size:]
	return int(n)
}

func (d *decoder) byte() byte {
	if taken := d.bytes(1); taken != nil {
		return taken[0]
	}
	return 0
}

// signed reads signed LEB128.
func (d *decoder) signed() (n int64) {
	for shift := 0; ; shift += 7 {
		b := d.byte()
		if b < 0x80 {
			return n | int64(int8(b<<1)>>1)<<shift
		}
		n |= int64(b&0x7F) << shift
	}
}

// instruction reads one of the instructions that Pulse uses, and fails on any other. It keeps a local's index, an
// integer constant and a memory offset.
func (d *decoder) instruction() Instr {
	in := Instr{Op: Op(d.byte())}
	switch in.Op {
	case miscellaneousPrefix:
		in.Op = miscellaneous + Op(min(d.count(), vector-miscellaneous-1))
	case vectorPrefix:
		in.Op = vector + Op(min(d.count(), linkTime-vector-1))
	}
	switch in.Op {
	case Block, Loop, If, I32Const, I64Const:
		in.Value = d.signed()
	case Br, BrIf, Call, LocalGet, LocalSet, LocalTee, GlobalGet, GlobalSet, MemorySize, MemoryGrow, MemoryFill:
		in.Index = int32(d.count())
	case CallIndirect, MemoryCopy:
		d.count()
		d.count()
	case BrTable:
		for labels := d.count(); labels >= 0 && !d.failed; labels-- {
			d.count()
		}
	case F64Const:
		d.bytes(8)
	default:
		if in.Op.IsLoad() || in.Op.IsStore() {
			d.count()
			in.Value = int64(d.count())
		}
	}
	if opTable[in.Op].name == "" {
		d.rest, d.failed = nil, true
	}
	return in
}
