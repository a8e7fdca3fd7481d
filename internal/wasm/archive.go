package wasm

import (
	"encoding/binary"
	"maps"
	"slices"
	"sort"
	"strings"
)

// Archive is an encoded library of definitions and notes. Opening one costs
// nothing: it starts with the offsets of its entries, which are sorted by
// name, and an entry is decoded when it is looked up.
type Archive string

const (
	funcEntry = iota
	globalEntry
	dataEntry
	notePrefix = "note:"
)

// WriteArchive encodes definitions, and notes of any text by name.
func WriteArchive(definitions []Definition, notes map[string]string) Archive {
	entries := map[string]encoder{}
	for _, d := range definitions {
		var e encoder
		e.definition(d)
		entries[d.symbolName()] = e
	}
	for name, note := range notes {
		var e encoder
		e.text(note)
		entries[notePrefix+name] = e
	}
	index := binary.LittleEndian.AppendUint32(nil, uint32(len(entries)))
	var contents encoder
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		index = binary.LittleEndian.AppendUint32(index, uint32(wordSize*(1+len(entries))+len(contents)))
		contents.text(name)
		contents = append(contents, entries[name]...)
	}
	return Archive(append(index, contents...))
}

func (e *encoder) definition(d Definition) {
	switch d := d.(type) {
	case *Func:
		e.counts(funcEntry, int(d.Labels), int(d.Inlining))
		e.text(string(d.Signature), string(d.Locals), d.ImportModule, d.ImportName)
		e.counts(len(d.Code))
		for _, in := range d.Code {
			e.instruction(in)
		}
		e.counts(len(d.Tables))
		for _, table := range d.Tables {
			e.counts(len(table))
			for _, label := range table {
				e.counts(int(label))
			}
		}
	case *Global:
		e.counts(globalEntry, int(d.Type))
		*e = binary.AppendVarint(*e, d.Value)
		e.text(d.Symbol)
	case *Data:
		e.counts(dataEntry, d.Size, d.Align)
		e.text(string(d.Bytes))
		e.counts(len(d.Relocations))
		for _, r := range d.Relocations {
			e.counts(r.Offset)
			e.text(r.Symbol)
			*e = binary.AppendVarint(*e, int64(r.Addend))
		}
	}
}

// The low bits of an encoded instruction say which fields follow.
const (
	hasIndex = 1 << iota
	hasValue
	hasSymbol
	fieldBits = iota
)

func (e *encoder) instruction(in Instr) {
	head := int(in.Op) << fieldBits
	var fields encoder
	if in.Index != 0 {
		head |= hasIndex
		fields = binary.AppendVarint(fields, int64(in.Index))
	}
	if in.Value != 0 {
		head |= hasValue
		fields = binary.AppendVarint(fields, in.Value)
	}
	if in.Symbol != "" {
		head |= hasSymbol
		fields.text(in.Symbol)
	}
	e.counts(head)
	*e = append(*e, fields...)
}

// Note gives the note of that name, or "".
func (a Archive) Note(name string) string {
	if r, ok := a.find(notePrefix + name); ok {
		return r.text()
	}
	return ""
}

// Lookup decodes a symbol's definition, or gives nil.
func (a Archive) Lookup(symbol string) Definition {
	r, ok := a.find(symbol)
	if !ok {
		return nil
	}
	switch r.count() {
	case funcEntry:
		return r.function(symbol)
	case globalEntry:
		return &Global{Name: symbol, Type: Type(r.count()), Value: r.signed(), Symbol: r.text()}
	}
	d := &Data{Name: symbol, Size: r.count(), Align: r.count(), Bytes: []byte(r.text())}
	for range r.count() {
		d.PutAddress(r.count(), r.text(), int(r.signed()))
	}
	return d
}

func (a Archive) word(i int) int {
	return int(binary.LittleEndian.Uint32([]byte(a[i*wordSize : (i+1)*wordSize])))
}

// find gives a reader of what follows the entry's name.
func (a Archive) find(name string) (r reader, ok bool) {
	if a == "" {
		return r, false
	}
	compare := func(i int) int {
		r = reader(a[a.word(1+i):])
		return strings.Compare(name, r.text())
	}
	// On success, Find's last comparison is with the entry that it found.
	_, ok = sort.Find(a.word(0), compare)
	return r, ok
}

// reader is the unread rest of an archive.
type reader string

func (r *reader) unsigned() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := (*r)[0]
		*r = (*r)[1:]
		if n |= uint64(b&0x7F) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *reader) count() int { return int(r.unsigned()) }

func (r *reader) signed() int64 {
	n := r.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

func (r *reader) text() string {
	n := r.count()
	text := string((*r)[:n])
	*r = (*r)[n:]
	return text
}

func (r *reader) function(name string) *Func {
	f := &Func{Name: name, Labels: Label(r.count()), Inlining: Inlining(r.count())}
	f.Signature, f.Locals = Signature(r.text()), []Type(r.text())
	f.ImportModule, f.ImportName = r.text(), r.text()
	f.Code = make([]Instr, r.count())
	for i := range f.Code {
		in, head := &f.Code[i], r.count()
		in.Op = Op(head >> fieldBits)
		if head&hasIndex != 0 {
			in.Index = int32(r.signed())
		}
		if head&hasValue != 0 {
			in.Value = r.signed()
		}
		if head&hasSymbol != 0 {
			in.Symbol = r.text()
		}
	}
	for range r.count() {
		table := make([]Label, r.count())
		for i := range table {
			table[i] = Label(r.count())
		}
		f.Tables = append(f.Tables, table)
	}
	return f
}
