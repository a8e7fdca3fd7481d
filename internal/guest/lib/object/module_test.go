package object

import (
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/array"
	"pulse/internal/guest/lib/collection"
	"pulse/internal/guest/mem"
)

func giveThis(_ *js.Function, this, _, _, _ js.Value, _ int) js.Value { return this }

// Module code can run only once in a process, and first: no other test may share this package.
func TestRequestsLeaveModuleValuesAlone(t *testing.T) {
	mem.BeginModule(1 << 20)
	long, big := js.Lit(""), js.EmptyObject().Value()
	for i := range 200 {
		long = js.Concat(long, js.FromUnit(0x100+i))
		js.SetIndex(big, float64(i), js.Int(i))
	}
	items, table, cell := js.Pair(js.Int(2), js.Int(1)), collection.EmptySet(), js.NewCell(js.Null)
	keys := mem.Make[*js.String](1)
	keys[0] = js.Lit("kind")
	shape, class := mem.New[js.Shape](), js.NewFunction(giveThis, 0, 0)
	shape.Keys = keys
	js.DefineClass(class, js.Lit("Thing"), js.Hole, shape)
	class.Home(false).Define(keys[0], js.True)
	class.Home(false).DefineGetter(js.Lit("self"), js.NewFunction(giveThis, 0, 0).Value())
	var readKind, writeKind, readSelf js.Site
	mem.Seal()
	// Freed memory is poisoned, so a cache that pointed into the first request would fail the second.
	for range 2 {
		mem.Fresh()
		if long.UnitAt(100) != 0x100+100 || js.Concat(long, js.Lit("!")).UnitAt(200) != '!' {
			t.Error("a module's string reads wrongly")
		}
		thing := js.Construct(class.Value(), js.Undefined, js.Undefined, js.Undefined, 0)
		inherited := js.GetAt(thing, keys[0], &readKind)
		js.SetAt(thing, keys[0], js.False, &writeKind)
		if inherited != js.True || js.GetAt(thing, keys[0], &readKind) != js.False || js.GetAt(thing, js.Lit("self"), &readSelf) != thing {
			t.Error("a site remembers an inherited member wrongly")
		}
		spread := js.EmptyObject()
		spread.Spread(big)
		js.SetIndex(spread.Value(), 200, js.Null)
		if len(Keys(big).AsArray().Items) != 200 || js.GetIndex(big, 199) != js.Int(199) || HasOwn(big, js.Int(200)) {
			t.Error("a module's object has changed")
		}
		for i, write := range []func(){
			func() { js.SetIndex(big, 1, js.Null) },
			func() { js.Set(big, js.Lit("x"), js.Null) },
			func() { js.Delete(big, js.Int(1)) },
			func() { js.SetIndex(items.Value(), 0, js.Null) },
			func() { js.SetLength(items.Value(), js.Int(0)) },
			func() { array.PushOne(items, js.Null) },
			func() { array.Sort(items, js.Undefined) },
			func() { collection.Add(table, js.Null) },
			func() { cell.Set(js.True) },
		} {
			if !mem.Try(write) || !js.IsInstance(js.Catch(), &js.TypeErrorClass) {
				t.Errorf("write %d threw no TypeError", i)
			}
		}
	}
}
