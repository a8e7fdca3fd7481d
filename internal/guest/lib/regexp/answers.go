package regexp

import (
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Escaping is mostly written as s.replace(/[<>&]/g, c => TABLE[c]). A function in permanent memory has no ctx, and can
// change nothing but a lastIndex. So unless a request has one of those, it need be asked only once about each character.

// answers has the short ASCII texts that one such function gave. Requests share it.
var answers struct {
	function js.Value
	// sizes has each text's size plus one, or 0 while it is unknown.
	sizes [128]byte
	texts [128]mem.Vector
}

// askAbout calls a function on a match that is one ASCII character, and keeps the answer if it cannot change.
//
//pulse:inline
func askAbout(f *js.Function, character byte, index js.Value, subject *js.String) *js.String {
	// A table that is asked with this very string takes it as its key.
	answer := js.QuickString(f.Invoke(js.Undefined, js.FromUnit(int(character)).Value(), index, subject.Value(), 3))
	if mem.Linked(&Class) && f.Kind&js.Unary != 0 && mem.Permanent(f) && mem.Current().Cursors == nil &&
		answer.IsASCII() && answer.Len() <= mem.VectorSize {
		if answers.function != f.Value() {
			answers.function = f.Value()
			clear(answers.sizes[:])
		}
		answers.sizes[character], answers.texts[character] = byte(answer.Len()+1), mem.LoadVector(answer.Text, 0)
	}
	return answer
}

// replaceAnswered replaces each member of a set, none of which lies before an offset. It gives nil if an answer is unknown.
//
//pulse:noinline
func replaceAnswered(s *js.String, set mem.ASCIISet, from int) *js.String {
	text, growth := s.Text, int64(0)
	for at := from; at < len(text); at += mem.VectorSize {
		for found := mem.LoadVector(text, at).Among(set) & mem.Within(text, at); found != 0; found &= found - 1 {
			size := answers.sizes[text[at+bits.TrailingZeros32(found)]]
			if size == 0 {
				return nil
			}
			growth += int64(size) - 2
		}
	}
	size := int(min(int64(len(text))+growth, mem.MaxLimit))
	js.Charge(size >> 4)
	result, out := js.NewText(size, s.Units+int32(growth))
	to := mem.Put(mem.SliceAddress(out), text[:from])
	for at := from; at < len(text); at += mem.VectorSize {
		kept := at
		for found := mem.LoadVector(text, at).Among(set) & mem.Within(text, at); found != 0; found &= found - 1 {
			match := at + bits.TrailingZeros32(found)
			*mem.At[mem.Vector](to) = mem.LoadVector(text, kept)
			to += uint32(match - kept)
			character := text[match]
			*mem.At[mem.Vector](to) = answers.texts[character]
			to, kept = to+uint32(answers.sizes[character])-1, match+1
		}
		*mem.At[mem.Vector](to) = mem.LoadVector(text, kept)
		to += uint32(at + mem.VectorSize - kept)
	}
	return result
}
