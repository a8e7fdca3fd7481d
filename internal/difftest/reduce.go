package difftest

import (
	"slices"

	"pulse/internal/difftest/random"
)

// editsAtOnce is how many smaller programs one batch tries.
const editsAtOnce = 60

// Reduce shrinks a generated program for as long as it keeps differing on the input.
func Reduce(code *random.Code, difference Difference, plain bool) (*random.Code, Difference, error) {
	for edits := code.Edits(); len(edits) > 0; {
		tried := edits[:min(len(edits), editsAtOnce)]
		edits = edits[len(tried):]
		var candidates []*random.Code
		for _, edit := range tried {
			candidates = append(candidates, code.With(edit))
		}
		differences, err := compareCode(candidates, difference.Input, plain)
		if err != nil {
			return nil, difference, err
		}
		// Edits that are harmless alone are often so together.
		var harmless []random.Edit
		candidates = nil
		for i, d := range differences {
			if d.Line > 0 {
				harmless = append(harmless, tried[i])
				candidates = slices.Insert(candidates, 0, code.With(harmless...))
			}
		}
		if differences, err = compareCode(candidates, difference.Input, plain); err != nil {
			return nil, difference, err
		}
		if best := slices.IndexFunc(differences, func(d Difference) bool { return d.Line > 0 }); best >= 0 {
			code, difference = candidates[best], differences[best]
			edits = code.Edits()
		}
	}
	return code, difference, nil
}

func compareCode(all []*random.Code, input string, plain bool) ([]Difference, error) {
	if len(all) == 0 {
		return nil, nil
	}
	batch := Batch{Plain: plain}
	for _, code := range all {
		batch.Programs = append(batch.Programs, Program{code.String(), []string{input}})
	}
	return batch.Compare()
}
