package web

import (
	"math"

	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
)

const (
	maxKeyBytes = 300
	maxListKeys = 1000
)

// store is what ctx.kv(name) gives.
type store struct {
	js.Object
	name string
}

var (
	entryKeys  = [3]*js.String{js.Lit("status"), js.Lit("value"), js.Lit("generation")}
	entryShape = js.Shape{Keys: entryKeys[:]}
	pageKeys   = [2]*js.String{js.Lit("keys"), js.Lit("cursor")}
	pageShape  = js.Shape{Keys: pageKeys[:]}
)

// Store is ctx.kv(name).
func Store(name *js.String) js.Value {
	s := mem.New[store]()
	s.Class, s.name = &StoreClass, name.UTF8()
	return s.Value()
}

func storeOp(effect, kind int, handle js.Value, result func(op *Op) js.Value) *Op {
	name := "default"
	if hasClass(handle, &StoreClass) {
		name = js.As[store](handle).name
	}
	return bindingOp(effect, kind, name, result)
}

// optionalText reads a prefix or a cursor.
func optionalText(options js.Value, name *js.String) string {
	if v := option(options, name); !v.IsNullish() {
		return js.ToString(v).UTF8()
	}
	return ""
}

// positiveOption reads an integer, and brings it down to most.
func positiveOption(options js.Value, name *js.String, fallback int, most float64) int {
	v := option(options, name)
	if v == js.Undefined {
		return fallback
	}
	if f := v.Float(); !v.IsNumber() || !(f >= 1 && f-math.Trunc(f) == 0) {
		js.ThrowTypeError("expected a positive integer")
	}
	return int(min(v.Float(), most))
}

func keyOp(effect, kind int, handle, key js.Value, result func(op *Op) js.Value) *Op {
	op := storeOp(effect, kind, handle, result)
	if key.IsString() {
		op.Key = key.AsString().UTF8()
	}
	if (len(op.Key) == 0 || len(op.Key) > maxKeyBytes) && mem.Try(func() { js.ThrowTypeError("the key is invalid") }) {
		op.keepThrown()
	}
	return op
}

func writeOp(effect, kind int, handle, key, value, options js.Value, result func(op *Op) js.Value) *Op {
	op := keyOp(effect, kind, handle, key, result)
	if mem.Try(func() {
		if op.Body = js.ToUTF8(json.Stringify(value)); len(op.Body) == 0 {
			js.ThrowTypeError("the value is not JSON")
		}
		op.Time = positiveOption(options, js.Lit("ttlSeconds"), 0, maxTime)
	}) {
		op.keepThrown()
	}
	return op
}

// KVGet is get.
//
//pulse:noinline
func KVGet(effect int, handle, key js.Value) *Op {
	return keyOp(effect, abi.KVGet, handle, key, storedValue)
}

// KVGetVersioned is getVersioned.
//
//pulse:noinline
func KVGetVersioned(effect int, handle, key js.Value) *Op {
	return keyOp(effect, abi.KVGetVersioned, handle, key, versionedResult)
}

// KVDelete is delete.
//
//pulse:noinline
func KVDelete(effect int, handle, key js.Value) *Op {
	return keyOp(effect, abi.KVDelete, handle, key, trueResult)
}

// KVPut is put.
//
//pulse:noinline
func KVPut(effect int, handle, key, value, options js.Value) *Op {
	return writeOp(effect, abi.KVPut, handle, key, value, options, trueResult)
}

// KVInsert is insertIfAbsent.
//
//pulse:noinline
func KVInsert(effect int, handle, key, value, options js.Value) *Op {
	return writeOp(effect, abi.KVInsert, handle, key, value, options, conditionalResult)
}

// KVSwap is compareAndSwap.
//
//pulse:noinline
func KVSwap(effect int, handle, key, generation, value, options js.Value) *Op {
	op := writeOp(effect, abi.KVSwap, handle, key, value, options, conditionalResult)
	if mem.Try(func() { op.Extra = js.ToString(generation).UTF8() }) {
		op.keepThrown()
	}
	return op
}

// KVList is list.
//
//pulse:noinline
func KVList(effect int, handle, options js.Value) *Op {
	op := storeOp(effect, abi.KVList, handle, pageResult)
	if mem.Try(func() {
		op.Key, op.Extra = optionalText(options, js.Lit("prefix")), optionalText(options, js.Lit("cursor"))
		op.Limit = positiveOption(options, js.Lit("limit"), maxListKeys, maxListKeys)
	}) {
		op.keepThrown()
	}
	return op
}

func trueResult(*Op) js.Value { return js.True }

func storedValue(op *Op) js.Value {
	if op.Outcome == abi.Missing {
		return js.Undefined
	}
	if text := js.FromUTF8(op.Data); text != nil {
		if value := json.Parse(text.Text); value != js.Hole {
			return value
		}
	}
	op.Outcome, op.Meta = abi.Unavailable, "a stored value is not JSON"
	op.check()
	return js.Undefined
}

func statusRecord(status *js.String) js.Value {
	return record(&entryShape, 1, status.Value(), js.Undefined, js.Undefined)
}

func versionedResult(op *Op) js.Value {
	if op.Outcome == abi.Missing {
		return statusRecord(js.Lit("not-found"))
	}
	return record(&entryShape, 3, js.Lit("found").Value(), storedValue(op), outsideText(op.Meta).Value())
}

func conditionalResult(op *Op) js.Value {
	switch op.Outcome {
	case abi.Done:
		return statusRecord(js.Lit("stored"))
	case abi.Conflict:
		return statusRecord(js.Lit("conflict"))
	}
	return statusRecord(js.Lit("unknown"))
}

func pageResult(op *Op) js.Value {
	return record(&pageShape, 1+min(len(op.Meta), 1), storedValue(op), outsideText(op.Meta).Value(), js.Undefined)
}
