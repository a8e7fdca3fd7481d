package wasm

import (
	"encoding/binary"
	"strings"
)

// Data is a piece of static memory. Zeros cost next to no bytes in a module.
type Data struct {
	Name        string
	Size, Align int
	// Bytes is the start of the contents. The rest is zero.
	Bytes       []byte
	Relocations []Relocation
}

// Relocation puts 32 bits into data: the address of other data, or the table
// index of a function, plus Addend.
type Relocation struct {
	Offset int
	Symbol string
	Addend int
}

// Put writes the low size bytes of value at an offset.
func (d *Data) Put(offset, size int, value uint64) *Data {
	if missing := offset + size - len(d.Bytes); missing > 0 {
		d.Bytes = append(d.Bytes, make([]byte, missing)...)
	}
	var encoded [8]byte
	binary.LittleEndian.PutUint64(encoded[:], value)
	copy(d.Bytes[offset:], encoded[:size])
	return d
}

// PutAddress writes a symbol's address plus addend at an offset. In a zeroed
// 64-bit field, that makes a tagged value.
func (d *Data) PutAddress(offset int, symbol string, addend int) *Data {
	d.Relocations = append(d.Relocations, Relocation{offset, symbol, addend})
	return d
}

// PutText writes a Go string at an offset.
func (d *Data) PutText(offset int, text string) *Data {
	if text == "" {
		return d
	}
	return d.PutAddress(offset, Text(text), 0).Put(offset+wordSize, wordSize, uint64(len(text)))
}

const (
	wordSize     = 4
	textPrefix   = "text:"
	stringPrefix = "string:"
)

// Text gives the symbol of these bytes. It needs no definition, and equal
// texts are one symbol.
func Text(text string) string { return textPrefix + text }

// String gives the symbol of the static js.String for a CESU-8 text. Like
// Text, it needs no definition.
func String(text string) string { return stringPrefix + text }

// impliedData gives the data that a symbol from Text or String stands for.
func impliedData(symbol string) *Data {
	if text, ok := strings.CutPrefix(symbol, textPrefix); ok {
		return &Data{Name: symbol, Size: len(text), Align: 1, Bytes: []byte(text)}
	}
	text, ok := strings.CutPrefix(symbol, stringPrefix)
	if !ok {
		return nil
	}
	var units uint64
	for i := range len(text) {
		if text[i]&0xC0 != 0x80 {
			units++
		}
	}
	d := &Data{Name: symbol, Size: 4 * wordSize, Align: 8}
	return d.PutText(0, text).Put(2*wordSize, wordSize, units)
}
