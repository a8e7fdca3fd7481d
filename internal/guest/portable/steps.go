package portable

import (
	"pulse/internal/abi"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
)

type record [abi.OpWords]uint32

// stepOf writes the step at which a request stands, and gives its address.
func stepOf(r *web.Request) uint32 {
	if mem.Linked(web.Submit) && r.Group != nil {
		step[abi.StepKind] = abi.StepOperations
		link := &step[abi.StepFirstOp]
		for op := r.Group; op != nil; op = op.Next {
			words := writeOp(op)
			*link = op.Record
			link = &words[abi.OpNext]
		}
		return mem.AddressOf(&step)
	}
	response := r.Response
	step[abi.StepKind] = abi.StepResponse
	step[abi.StepStatus] = uint32(response.Status)
	step[abi.StepHandle], step[abi.StepFailure] = response.Handle, 0
	putText(&step[abi.StepHeaders], &response.Headers)
	putText(&step[abi.StepBody], &response.Body)
	if failure := r.Failure; failure != nil {
		step[abi.StepFailure] = mem.AddressOf(&step[abi.StepWords])
		putText(&step[abi.StepWords+abi.FailureName], &failure.Name)
		putText(&step[abi.StepWords+abi.FailureCode], &failure.Code)
		putText(&step[abi.StepWords+abi.FailureMessage], &failure.Message)
		putText(&step[abi.StepWords+abi.FailurePosition], &failure.Position)
	}
	return mem.AddressOf(&step)
}

//pulse:inline
func putText(word *uint32, text *string) {
	// In Wasm a string already has the form of a text.
	if mem.SizeOf[string]() == 8 {
		*mem.Cast[uint64](word) = *mem.Cast[uint64](text)
	} else {
		*word, *mem.After[uint32](word) = mem.StringAddress(*text), uint32(len(*text))
	}
}

//pulse:inline
func getText(text *string, word *uint32) {
	if mem.SizeOf[string]() == 8 {
		*mem.Cast[uint64](text) = *mem.Cast[uint64](word)
	} else {
		*text = mem.StringAt(*word, int(*mem.After[uint32](word)))
	}
}

func writeOp(op *web.Op) *record {
	words := mem.New[record]()
	op.Record = mem.AddressOf(words)
	words[abi.OpKind] = uint32(op.Kind)
	words[abi.OpEffect] = uint32(op.Effect)
	putText(&words[abi.OpName], &op.Name)
	putText(&words[abi.OpKey], &op.Key)
	putText(&words[abi.OpExtra], &op.Extra)
	putText(&words[abi.OpBody], &op.Body)
	words[abi.OpHandle] = op.Handle
	words[abi.OpLimit] = uint32(op.Limit)
	words[abi.OpTime] = uint32(op.Time)
	if mem.Linked(web.Asset) {
		*mem.Cast[float64](&words[abi.OpFrom]), *mem.Cast[float64](&words[abi.OpTo]) = op.From, op.To
	}
	return words
}

func readResult(op *web.Op) {
	words := mem.At[record](op.Record)
	op.Outcome = int(words[abi.OpOutcome])
	op.Status = int(words[abi.OpStatus])
	getText(&op.Meta, &words[abi.OpResultMeta])
	getText(&op.Data, &words[abi.OpResultBody])
	op.ResultHandle = words[abi.OpResultHandle]
	if mem.Linked(web.Now) || mem.Linked(web.Asset) {
		op.Number = *mem.Cast[float64](&words[abi.OpResultNumber])
	}
}
