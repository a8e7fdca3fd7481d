// Package gzip decodes gzip (RFC 1952) and deflate (RFC 1951). It is written to be small.
package gzip

import (
	"pulse/internal/abi"
	"pulse/internal/guest/mem"
)

// The flags of a member's header.
const (
	hasHeaderSum = 1 << 1
	hasExtra     = 1 << 2
	hasName      = 1 << 3
	hasComment   = 1 << 4
)

type decoder struct {
	input string
	// at counts bits.
	at    uint64
	out   mem.Buffer
	limit int
	// start is where the current member's output begins.
	start int
	// outcome is abi.Done until something fails. After that, each loop ends at its next turn.
	outcome int
	// fixed is set while the codes are the fixed ones, which a stream that is often flushed uses again and again.
	fixed bool

	lengths            [maxLiterals + maxDistances]byte
	literals, distance code
	sums               [256]uint32
}

// Decode gives the bytes of all members, and abi.Done, abi.TooLarge past limit bytes, or abi.Undecodable.
func Decode(input string, limit int) (bytes string, outcome int) {
	d := mem.New[decoder]()
	d.input, d.limit, d.outcome = input, limit, abi.Done
	for i := range d.sums {
		sum := uint32(i)
		for range 8 {
			sum = sum>>1 ^ 0xEDB88320&-(sum&1)
		}
		d.sums[i] = sum
	}
	for d.member(); d.going() && d.at>>3 < uint64(len(input)); {
		d.member()
	}
	return d.out.Finish(), d.outcome
}

func (d *decoder) going() bool { return d.outcome == abi.Done }

//pulse:noinline
func (d *decoder) require(holds bool) {
	if !holds && d.going() {
		d.outcome = abi.Undecodable
	}
}

// bits reads a number of up to 32 bits. Past the end it fails, and gives 0.
//
//pulse:noinline
func (d *decoder) bits(count int) int {
	at := d.at
	if d.at += uint64(count); d.at > uint64(len(d.input))<<3 {
		d.require(false)
		return 0
	}
	return int(mem.Load64(d.input, int(at>>3)) >> (at & 7) & (1<<count - 1))
}

func (d *decoder) alignToByte() { d.at = (d.at + 7) &^ 7 }

func (d *decoder) member() {
	const magicAndMethod, timeAndSystem = 0x088B1F, 48
	d.require(d.bits(24) == magicAndMethod)
	flags := d.bits(8)
	d.at += timeAndSystem
	if flags&hasExtra != 0 {
		size := d.bits(16)
		d.at += uint64(size) << 3
	}
	for flag := hasName; flag <= hasComment; flag <<= 1 {
		for more := flags&flag != 0; more; {
			more = d.bits(8) != 0
		}
	}
	if flags&hasHeaderSum != 0 {
		d.at += 16
	}
	d.start = d.out.Len()
	for last := false; !last && d.going(); {
		last = d.bits(1) != 0
		d.block()
	}
	d.alignToByte()
	bytes, sum := d.out.Bytes()[d.start:], ^uint32(0)
	for _, c := range bytes {
		sum = d.sums[byte(sum)^c] ^ sum>>8
	}
	d.require(uint32(d.bits(32)) == ^sum)
	d.require(d.bits(32) == len(bytes))
}
