// Package sha256 is SHA-256 (FIPS 180-4) and its HMAC (RFC 2104).
package sha256

import (
	"math/bits"

	"pulse/internal/guest/mem"
)

const (
	digestSize = 32
	blockSize  = 64
	rounds     = 64
)

// hasher is the hash state, and the message schedule of the current block.
type hasher struct {
	state    [8]uint32
	schedule [rounds]uint32
}

// Sum gives the digest of a message.
func Sum(message string) string { return sumAfter("", message) }

// HMAC gives the message's authentication code under a key.
func HMAC(key, message string) string {
	if len(key) > blockSize {
		key = Sum(key)
	}
	return sumAfter(padKey(key, 0x5C), sumAfter(padKey(key, 0x36), message))
}

func padKey(key string, pad byte) string {
	block := mem.Make[byte](blockSize)
	copy(block, key)
	for i := 0; i < blockSize; i += mem.VectorSize {
		mem.StoreVector(block, i, mem.LoadVector(mem.String(block), i).Xor(mem.Splat(pad)))
	}
	return mem.String(block)
}

// OnHost leaves the hashing to a portable module's host, whose processor does it ten times as fast.
var OnHost bool

//pulse:import pulse_host pulse_sha256
func hostSum(first uint32, firstLength int, second uint32, secondLength int, digest uint32) {}

// sumAfter hashes whole blocks followed by a message, without joining the two.
func sumAfter(blocks, message string) string {
	if OnHost {
		digest := mem.String(mem.MakeRaw[byte](digestSize))
		hostSum(mem.StringAddress(blocks), len(blocks), mem.StringAddress(message), len(message), mem.StringAddress(digest))
		return digest
	}
	h := mem.NewRaw[hasher]()
	copy(h.state[:], initialState[:])
	h.absorb(blocks)
	h.absorb(message)

	rest := len(message) % blockSize
	tail := mem.Make[byte]((rest + 8 + blockSize) &^ (blockSize - 1))
	copy(tail, message[len(message)-rest:])
	tail[rest] = 0x80
	size := uint32(len(blocks) + len(message))
	mem.Store32(tail, len(tail)-8, swapBytes(size>>29))
	mem.Store32(tail, len(tail)-4, swapBytes(size<<3))
	h.absorb(mem.String(tail))

	for i := 0; i < len(h.state); i++ {
		mem.Store32(tail, 4*i, swapBytes(h.state[i]))
	}
	return mem.String(tail[:digestSize])
}

func swapBytes(w uint32) uint32 {
	return bits.RotateLeft32(w&0xFF00FF00, 8) | bits.RotateLeft32(w&0x00FF00FF, 24)
}

//pulse:inline
func rotate(w uint32, right int) uint32 { return bits.RotateLeft32(w, 32-right) }

// absorb takes in all whole blocks of data.
func (h *hasher) absorb(data string) {
	for at := 0; at+blockSize <= len(data); at += blockSize {
		a, b, c, d := h.state[0], h.state[1], h.state[2], h.state[3]
		e, f, g, last := h.state[4], h.state[5], h.state[6], h.state[7]
		for i := 0; i < rounds; i++ {
			var w uint32
			if i < 16 {
				w = swapBytes(mem.Load32(data, at+4*i))
			} else {
				far, near := h.schedule[i-15], h.schedule[i-2]
				w = h.schedule[i-16] + h.schedule[i-7] +
					(rotate(far, 7) ^ rotate(far, 18) ^ far>>3) + (rotate(near, 17) ^ rotate(near, 19) ^ near>>10)
			}
			h.schedule[i] = w
			chosen := last + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (g ^ e&(f^g)) + roundConstants[i] + w
			majority := (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a&b | c&(a|b))
			last, g, f, e, d, c, b, a = g, f, e, d+chosen, c, b, a, chosen+majority
		}
		h.state[0] += a
		h.state[1] += b
		h.state[2] += c
		h.state[3] += d
		h.state[4] += e
		h.state[5] += f
		h.state[6] += g
		h.state[7] += last
	}
}

// The fractional bits of the square roots of the first primes.
var initialState = [8]uint32{
	0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
}

// The fractional bits of the cube roots of the first primes.
var roundConstants = [rounds]uint32{
	0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
	0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
	0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
	0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
	0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
	0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
	0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
	0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
}
