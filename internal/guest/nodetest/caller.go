package nodetest

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"testing"

	"pulse/internal/guest"
	"pulse/internal/guest/guesttest"
	"pulse/internal/guest/js"
	"pulse/internal/wasm"
)

// caller converts arguments and results as compiled code does.
type caller struct{ *guesttest.Instance }

func newCaller(t *testing.T, calls []Call) caller {
	symbols := []string{"js.FromUTF8", "js.ToNumber", "js.ToString", "js.ToBoolean", "js.Catch", "js.Resume", "date.FromValue"}
	for _, call := range calls {
		symbols = append(symbols, call.Symbol)
	}
	c := caller{guesttest.Link(t, symbols...)}
	c.Call("js.Resume", math.MaxInt64/2)
	return c
}

func (c caller) box(arg any) uint64 {
	switch arg := arg.(type) {
	case float64:
		return uint64(js.Number(arg))
	case string:
		return uint64(uint32(c.Call("js.FromUTF8", c.Text(arg)...)[0]) + js.TagString)
	}
	return uint64(js.Undefined)
}

// pass gives the parameter of a Go type, from the first of the remaining arguments or from all of them.
func (c caller) pass(typeName string, args []any) []uint64 {
	value := uint64(js.Undefined)
	if len(args) > 0 {
		value = c.box(args[0])
	} else if typeName == "js.Optional" {
		value = uint64(js.Hole)
	}
	conversions := map[string]string{"float64": "js.ToNumber", "bool": "js.ToBoolean", "*js.String": "js.ToString", "*date.Date": "date.FromValue"}
	if conversion, ok := conversions[typeName]; ok {
		return c.Call(conversion, value)
	}
	if typeName != "[]js.Value" {
		return []uint64{value}
	}
	var values []byte
	for _, arg := range args {
		values = binary.LittleEndian.AppendUint64(values, c.box(arg))
	}
	return []uint64{c.Text(string(values))[0], uint64(len(args))}
}

func (c caller) word(address uint64, offset int) uint64 {
	value, _ := c.Module.Memory().ReadUint32Le(uint32(address) + uint32(offset))
	return uint64(value)
}

// describe runs a call, and writes its result as the oracle does.
func (c caller) describe(call Call) string {
	c.Fresh()
	signature, _ := guest.Function(call.Symbol)
	var args [][]uint64
	for i, typeName := range signature.Params {
		args = append(args, c.pass(typeName, call.Args[min(i, len(call.Args)):]))
	}
	result := c.Call(call.Symbol, slices.Concat(args...)...)[0]
	if c.Unwound() {
		class := c.word(c.Call("js.Catch")[0]-js.TagObject, wasm.OffsetOf[js.Object]("Class"))
		return "throws " + c.ReadString(c.word(class, wasm.OffsetOf[js.Class]("Name")))
	}
	switch signature.Results[0] {
	case "*js.String":
		return c.ReadString(result)
	case "bool":
		return strconv.FormatBool(uint32(result) != 0)
	case "int":
		return strconv.Itoa(int(int32(result)))
	case "*date.Date":
		result = c.Call("js.ToNumber", uint64(uint32(result)+js.TagObject))[0]
		fallthrough
	case "float64":
		if result == 1<<63 {
			return "-0"
		}
		result = ^result
	}
	return c.ReadString(c.Call("js.ToString", result)[0])
}
