package wasm

import (
	"slices"
	"strconv"
)

const preambleSize = 8

// editSection gives a module in which edit has rewritten one section. edit gets the number of its items, and
// gives the new number and bytes. A module that is malformed or lacks the section stays as it is.
func editSection(module []byte, id byte, edit func(count int, items *decoder) (int, encoder)) []byte {
	d := decoder{rest: module}
	for d.bytes(preambleSize); len(d.rest) > 0; {
		before := module[:len(module)-len(d.rest)]
		found := d.byte()
		items := decoder{rest: d.bytes(d.count())}
		if found != id {
			continue
		}
		count, edited := edit(items.count(), &items)
		if items.failed || len(items.rest) > 0 {
			break
		}
		return slices.Concat(before, sectionOf(id, count, edited), d.rest)
	}
	return module
}

// ExportGlobals gives a module that also exports each of its globals, and the names of those exports.
func ExportGlobals(module []byte) (exporting []byte, names []string) {
	editSection(module, globalSection, func(count int, items *decoder) (int, encoder) {
		for index := range min(count, len(items.rest)) {
			names = append(names, "global "+strconv.Itoa(index))
		}
		return 0, nil
	})
	return editSection(module, exportSection, func(count int, items *decoder) (int, encoder) {
		exports := encoder(slices.Clone(items.bytes(len(items.rest))))
		for index, name := range names {
			exports.text(name)
			exports.counts(globalKind, index)
		}
		return count + len(names), exports
	}), names
}
