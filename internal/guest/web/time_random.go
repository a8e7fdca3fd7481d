package web

import (
	"pulse/internal/abi"
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/calendar"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

var (
	instantKeys  = [3]*js.String{js.Lit("status"), js.Lit("unixEpochMs"), js.Lit("iso8601")}
	instantShape = js.Shape{Keys: instantKeys[:]}
)

// Now is ctx.time.now.
//
//pulse:noinline
func Now(effect int) *Op { return newOp(effect, abi.Time, instantResult) }

func instantResult(op *Op) js.Value {
	return record(&instantShape, 3, js.Lit("ok").Value(), js.Number(op.Number), js.ASCII(calendar.ISO(int64(op.Number))).Value())
}

// UUID is ctx.random.uuid.
//
//pulse:noinline
func UUID(effect int) *Op { return newOp(effect, abi.Random, uuidResult) }

func uuidResult(op *Op) js.Value {
	bytes, out := mem.Bytes(op.Data), mem.NewBuffer()
	bytes[6], bytes[8] = bytes[6]&0x0F|0x40, bytes[8]&0x3F|0x80
	for at := 0; at < abi.RandomBytes; at += 2 {
		if at >= 4 && at <= 10 {
			out.AppendByte('-')
		}
		ascii.AppendHex(out, op.Data[at:at+2])
	}
	return js.ASCII(out.Finish()).Value()
}
