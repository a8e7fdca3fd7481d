package web

import (
	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// bindingOp makes an operation on something that the profile binds by name.
//
//pulse:noinline
func bindingOp(effect, kind int, name string, result func(op *Op) js.Value) *Op {
	op := newOp(effect, kind, result)
	op.Name = name
	return op
}

// outsideText makes a string of bytes that should be UTF-8.
func outsideText(text string) *js.String { return js.FromUTF8(percent.RepairUTF8(text)) }

// ConfigGet is ctx.config.get.
//
//pulse:noinline
func ConfigGet(effect int, name *js.String) *Op {
	return bindingOp(effect, abi.Config, name.UTF8(), configResult)
}

func configResult(op *Op) js.Value {
	if op.Outcome == abi.Missing {
		return js.Undefined
	}
	return outsideText(op.Data).Value()
}

// SecretGet is ctx.secret.get.
//
//pulse:noinline
func SecretGet(effect int, name *js.String, options js.Value) *Op {
	op := bindingOp(effect, abi.Secret, name.UTF8(), requiredSecret)
	if mem.Try(func() {
		if js.ToBoolean(option(options, js.Lit("optional"))) {
			op.result = optionalSecret
		}
	}) {
		op.keepThrown()
	}
	return op
}

func optionalSecret(op *Op) js.Value {
	if len(op.Data) == 0 {
		return js.Undefined
	}
	value := outsideText(op.Data)
	Current.keepSecret(value.UTF8())
	return value.Value()
}

func requiredSecret(op *Op) js.Value {
	if len(op.Data) == 0 {
		throw(&SecretMissing, join("the secret ", op.Name, " is not set"))
	}
	return optionalSecret(op)
}

var (
	assetKeys  = [3]*js.String{js.Lit("size"), js.Lit("etag"), js.Lit("body")}
	assetShape = js.Shape{Keys: assetKeys[:]}
)

// Asset looks a key up in an asset store. It gives undefined or {size, etag, body}, where the body is the
// bytes of slice(from, to).
//
//pulse:noinline
func Asset(effect int, store, key *js.String, from, to float64) *Op {
	op := bindingOp(effect, abi.Asset, store.UTF8(), assetResult)
	op.Key, op.From, op.To = key.UTF8(), from, to
	return op
}

func assetResult(op *Op) js.Value {
	if op.Outcome == abi.Missing {
		return js.Undefined
	}
	owner := mem.New[Message]()
	owner.Handle = op.ResultHandle
	return record(&assetShape, 3, js.Number(op.Number), js.FromLatin1(op.Meta).Value(), owner.opaqueBody())
}
