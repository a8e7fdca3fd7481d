package gzip

import (
	"pulse/internal/abi"
	"pulse/internal/guest/js"
)

const (
	maxBits      = 15
	maxLiterals  = 288
	maxDistances = 32
	endOfBlock   = 256

	// lengthOrder is the order in which a block gives the lengths of the code that its other lengths are in.
	lengthOrder = "\x10\x11\x12\x00\x08\x07\x09\x06\x0A\x05\x0B\x04\x0C\x03\x0D\x02\x0E\x01\x0F"
)

// code is a canonical Huffman code: how many symbols have each length, and the symbols in the order of their codes.
type code struct {
	counts  [maxBits + 1]uint16
	symbols [maxLiterals]uint16
}

func (d *decoder) build(c *code, lengths []byte) {
	// A block of a few bytes that holds nothing comes here too, so the limit on size hardly bounds this work.
	js.Charge(maxBits * len(lengths))
	used, free := 0, 1
	for length := 1; length <= maxBits; length++ {
		before := used
		for symbol, own := range lengths {
			if int(own) == length {
				c.symbols[used] = uint16(symbol)
				used++
			}
		}
		c.counts[length] = uint16(used - before)
		free = 2*free - (used - before)
		d.require(free >= 0)
	}
}

func (d *decoder) symbol(c *code) int {
	// offset is the distance from the first code of the current length.
	offset, first := 0, 0
	for length := 1; length <= maxBits; length++ {
		offset = 2*offset + d.bits(1)
		count := int(c.counts[length])
		if offset < count {
			return int(c.symbols[first+offset])
		}
		offset, first = offset-count, first+count
	}
	d.require(false)
	return 0
}

func (d *decoder) emit(c byte) {
	if d.out.Len() < d.limit {
		d.out.AppendByte(c)
	} else if d.going() {
		d.outcome = abi.TooLarge
	}
}

func (d *decoder) block() {
	literals, distances := maxLiterals, maxDistances
	kind := d.bits(2)
	switch kind {
	case 0:
		d.alignToByte()
		size := d.bits(16)
		for d.require(size^d.bits(16) == 0xFFFF); size > 0 && d.going(); size-- {
			d.emit(byte(d.bits(8)))
		}
		return
	case 1:
		if !d.fixed {
			d.fixedLengths()
		}
	case 2:
		literals = d.bits(5) + 257
		distances = d.bits(5) + 1
		d.readLengths(literals + distances)
	default:
		d.require(false)
	}
	if kind != 1 || !d.fixed {
		d.build(&d.literals, d.lengths[:literals])
		d.build(&d.distance, d.lengths[literals:][:distances])
	}
	d.fixed = kind == 1
	for d.going() {
		if symbol := d.symbol(&d.literals); symbol < endOfBlock {
			d.emit(byte(symbol))
		} else if symbol == endOfBlock {
			return
		} else {
			d.repeat(symbol - endOfBlock - 1)
		}
	}
}

func (d *decoder) fixedLengths() {
	for symbol := range d.lengths {
		length := byte(8)
		switch {
		case symbol >= maxLiterals:
			length = 5
		case symbol >= 144 && symbol < 256:
			length = 9
		case symbol >= 256 && symbol < 280:
			length = 7
		}
		d.lengths[symbol] = length
	}
}

func (d *decoder) readLengths(total int) {
	given := d.bits(4) + 4
	for i := range len(lengthOrder) {
		length := 0
		if i < given {
			length = d.bits(3)
		}
		d.lengths[lengthOrder[i]] = byte(length)
	}
	d.build(&d.literals, d.lengths[:len(lengthOrder)])
	for at := 0; at < total && d.going(); {
		length, times := d.symbol(&d.literals), 1
		switch length {
		case 16:
			d.require(at > 0)
			length, times = int(d.lengths[max(at-1, 0)]), 3+d.bits(2)
		case 17:
			length, times = 0, 3+d.bits(3)
		case 18:
			length, times = 0, 11+d.bits(7)
		}
		for d.require(at+times <= total); times > 0 && d.going(); times-- {
			d.lengths[at] = byte(length)
			at++
		}
	}
}

// repeat copies earlier output.
func (d *decoder) repeat(lengthSymbol int) {
	const longestSymbol, longest, distanceSymbols = 28, 258, 30
	length := longest
	if lengthSymbol < longestSymbol {
		length = 3 + d.ranged(lengthSymbol, 2)
	}
	symbol := d.symbol(&d.distance)
	distance := 1 + d.ranged(symbol, 1)
	d.require(lengthSymbol <= longestSymbol && symbol < distanceSymbols && distance <= d.out.Len()-d.start)
	for ; length > 0 && d.going(); length-- {
		d.emit(d.out.Bytes()[d.out.Len()-distance])
	}
}

// ranged reads the number of a symbol in a scale on which each 1<<step symbols take one more extra bit.
func (d *decoder) ranged(symbol, step int) int {
	extra := symbol>>step - 1
	if extra <= 0 {
		return symbol
	}
	return (1<<step|symbol&(1<<step-1))<<extra + d.bits(extra)
}
