package wasm

import (
	"cmp"
	"encoding/binary"
	"slices"

	"pulse/internal/abi"
)

// Program is a linked module.
type Program struct {
	// Binary is the module in the binary format, without names.
	Binary []byte

	linker *linker
	// functions starts with the imports.
	functions, globals, data []*symbol
	imports                  int
	// table has the functions from index 1 on. Index 0 is the nil function.
	table      []*symbol
	callsTable bool
	// bodies has the finished code of each function that is not imported.
	bodies    []*Func
	types     []Signature
	typeIndex map[Signature]int
	segments  []segment
	pages     int
	sizes     []Size
}

// Size is what a symbol adds to a module: a function's code, or data's bytes.
type Size struct {
	Symbol string
	Bytes  int
}

// Sizes lists the functions and the data, largest first. An inlined function
// counts towards its caller.
func (p *Program) Sizes() []Size {
	return slices.SortedStableFunc(slices.Values(p.sizes), func(a, b Size) int { return b.Bytes - a.Bytes })
}

// Reaches reports whether a symbol counts as linked, if only as inlined code.
func (p *Program) Reaches(symbol string) bool { return p.linker.symbol(symbol).reached.holds }

// Address gives the address of linked data, or 0.
func (p *Program) Address(symbol string) uint32 { return uint32(p.linker.symbol(symbol).address) }

// segment is a run of initialised memory.
type segment struct {
	address int
	bytes   []byte
}

const (
	pageSize = 64 << 10
	// firstAddress keeps nil, and small offsets from it, clear of data.
	firstAddress = 16
	// overread is how far past any data a wide load may reach.
	overread = 16
	// smallData is the size up to which zeroed data gets the short addresses.
	smallData = 256
	// segmentGap is the run of zeros that costs more than a new segment.
	segmentGap = 8
)

func (d *Data) isZero() bool {
	return len(d.Relocations) == 0 && !slices.ContainsFunc(d.Bytes, func(b byte) bool { return b != 0 })
}

// region orders data: small zeroed, initialised, large zeroed.
func (d *Data) region() int {
	if !d.isZero() {
		return 1
	}
	return 2 * rank(d.Size > smallData)
}

func (p *Program) placeData() {
	var regions [3][]*symbol
	for _, s := range p.data {
		r := s.data.region()
		regions[r] = append(regions[r], s)
	}
	address, initialised := firstAddress, 0
	for r, region := range regions {
		slices.SortStableFunc(region, func(a, b *symbol) int { return cmp.Compare(b.data.Align, a.data.Align) })
		for _, s := range region {
			s.address = alignUp(address, max(s.data.Align, 1))
			address = s.address + max(s.data.Size, len(s.data.Bytes))
		}
		if r == 1 {
			initialised = address
		}
	}
	heap := alignUp(address, overread)
	p.linker.symbol(HeapStart).address = heap
	p.pages = (heap+abi.Margin)/pageSize + 1

	image := make([]byte, initialised)
	for _, s := range regions[1] {
		copy(image[s.address:], s.data.Bytes)
		for _, r := range s.data.Relocations {
			if r.Offset+wordSize > s.data.Size {
				p.linker.failf("%s has an address past its end", s.name)
				continue
			}
			binary.LittleEndian.PutUint32(image[s.address+r.Offset:], p.Address(r.Symbol)+uint32(r.Addend))
		}
		p.sizes = append(p.sizes, Size{s.name, s.data.Size})
	}
	p.segments = splitAtZeros(image)
}

// maxSegments stays below what engines accept.
const maxSegments = 10_000

func splitAtZeros(image []byte) []segment {
	var segments []segment
	end := 0
	for i, b := range image {
		if b == 0 {
			continue
		}
		if len(segments) == 0 || i-end >= segmentGap && len(segments) < maxSegments {
			segments = append(segments, segment{address: i})
		}
		end = i + 1
		last := &segments[len(segments)-1]
		last.bytes = image[last.address:end]
	}
	return segments
}

// resolved gives a constant or an offset with its symbol's address added.
func (p *Program) resolved(in Instr) int64 {
	if in.Symbol == "" {
		return in.Value
	}
	return in.Value + int64(p.Address(in.Symbol))
}

func (p *Program) typeOf(signature Signature) int {
	index, ok := p.typeIndex[signature]
	if !ok {
		index = len(p.types)
		p.typeIndex[signature] = index
		p.types = append(p.types, signature)
	}
	return index
}

func (p *Program) hasTable() bool { return p.callsTable || len(p.table) > 0 }
