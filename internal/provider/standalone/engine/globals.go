package engine

import (
	"encoding/binary"
	"slices"
	"strconv"
)

const (
	preambleSize  = 8
	globalSection = 6
	exportSection = 7
	globalKind    = 3
)

func globalName(index int) string { return "global " + strconv.Itoa(index) }

// exportGlobals gives the module with each global exported, since wazero can set no others, and their number.
// A module that is malformed stays so.
func exportGlobals(module []byte) ([]byte, int) {
	globals := 0
	for at := preambleSize; at+1 < len(module); {
		size, width := binary.Uvarint(module[at+1:])
		if width <= 0 || size > uint64(len(module)-at-1-width) {
			break
		}
		start := at + 1 + width
		end := start + int(size)
		count, width := binary.Uvarint(module[start:end])
		if module[at] == globalSection {
			globals = int(min(count, size))
		} else if module[at] == exportSection && width > 0 {
			exports := append(binary.AppendUvarint(nil, count+uint64(globals)), module[start+width:end]...)
			for index := range globals {
				name := globalName(index)
				exports = append(append(exports, byte(len(name))), name...)
				exports = binary.AppendUvarint(append(exports, globalKind), uint64(index))
			}
			return slices.Concat(module[:at+1], binary.AppendUvarint(nil, uint64(len(exports))), exports, module[end:]), globals
		}
		at = end
	}
	return module, 0
}
