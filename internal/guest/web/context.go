package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// The context and its parts hold no state: their members act on Current. The compiler resolves those by flow.

// The classes of the objects that Pulse hands to an app.
var (
	ContextClass  = js.Class{Name: js.Lit("Object")}
	ReqClass      = js.Class{Name: js.Lit("Object")}
	StateClass    = js.Class{Name: js.Lit("Object")}
	LogClass      = js.Class{Name: js.Lit("Object")}
	CryptoClass   = js.Class{Name: js.Lit("Object")}
	ConfigClass   = js.Class{Name: js.Lit("Object")}
	SecretClass   = js.Class{Name: js.Lit("Object")}
	TimeClass     = js.Class{Name: js.Lit("Object")}
	RandomClass   = js.Class{Name: js.Lit("Object")}
	KVClass       = js.Class{Name: js.Lit("Object")}
	NextClass     = js.Class{Name: js.Lit("Object")}
	StoreClass    = js.Class{Name: js.Lit("Object")}
	ResponseClass = js.Class{Name: js.Lit("Object")}
	BodyClass     = js.Class{Name: js.Lit("Object")}
	OpClass       = js.Class{Name: js.Lit("Object")}
)

// ctx, its parts, and next.
var (
	Context      = js.Object{Class: &ContextClass}
	Req          = js.Object{Class: &ReqClass}
	State        = js.Object{Class: &StateClass}
	Log          = js.Object{Class: &LogClass}
	Crypto       = js.Object{Class: &CryptoClass}
	Config       = js.Object{Class: &ConfigClass}
	Secret       = js.Object{Class: &SecretClass}
	Time         = js.Object{Class: &TimeClass}
	Random       = js.Object{Class: &RandomClass}
	KV           = js.Object{Class: &KVClass}
	NextFunction = js.Object{Class: &NextClass}
)

func hasClass(v js.Value, class *js.Class) bool { return v.IsObject() && v.AsObject().Class == class }

// option reads a member of an options argument that may be left out.
func option(options js.Value, name *js.String) js.Value {
	if options.IsNullish() {
		return js.Undefined
	}
	return js.Get(options, name)
}

// integerWithin gives v if it is an integer from low to high, and otherwise 0.
func integerWithin(v js.Value, low, high float64) int {
	if f := v.Float(); v.IsNumber() && f >= low && f <= high && float64(int(f)) == f {
		return int(f)
	}
	return 0
}

// record makes an object of up to three members, in the order of its shape.
func record(shape *js.Shape, count int, first, second, third js.Value) js.Value {
	o := js.NewInstance(&js.ObjectClass, 3)
	slots := mem.Reslice(o.Slots, 3)
	slots[0], slots[1], slots[2] = first, second, third
	o.Shape, o.Slots = shape, slots[:count]
	return o.Value()
}
