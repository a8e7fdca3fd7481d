package js_test

import (
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/clone"
	"pulse/internal/guest/lib/errors"
	functions "pulse/internal/guest/lib/function"
	"pulse/internal/guest/lib/object"
)

func expect(t *testing.T, got js.Value, want string) {
	t.Helper()
	if shown := show(got, 3); shown != want {
		t.Errorf("got %s, want %s", shown, want)
	}
}

func expectThrow(t *testing.T, want string, body func()) {
	t.Helper()
	if got := thrown(body); got != want {
		t.Errorf("threw %q, want %q", got, want)
	}
}

func call(f js.Value, args ...any) js.Value {
	return functions.Apply(f.AsFunction(), undefined, list(args...))
}

func construct(f js.Value, args ...any) js.Value {
	a, b, c, argc := js.Unpack(list(args...).AsArray())
	return js.Construct(f, a, b, c, argc)
}

// subclass defines a class whose constructor calls super, and then setUp.
func subclass(name string, parent js.Value, setUp func(this js.Value)) *js.Function {
	var class *js.Function
	class = function(func(this js.Value, args []js.Value) js.Value {
		a, b, c, argc := js.Unpack(js.ArrayOf(args))
		setUp(js.CallSuper(class, this, a, b, c, argc))
		return undefined
	})
	js.DefineClass(class, text(name), parent, nil)
	return class
}

func TestClasses(t *testing.T) {
	start()
	secret, total := js.Lit("\xFF1#secret"), js.Lit("total")
	base := subclass("Base", js.Hole, func(this js.Value) { js.DefineField(this, secret, js.Int(1)) })
	base.Home(false).DefineGetter(total, function(func(this js.Value, _ []js.Value) js.Value {
		return js.GetPrivate(this, secret)
	}).Value())
	base.Home(false).DefineSetter(total, function(func(this js.Value, args []js.Value) js.Value {
		js.SetPrivate(this, secret, args[0])
		return undefined
	}).Value())
	base.Home(true).Define(js.Lit("make"), js.True)
	base.HideMembers()
	js.DefineField(base.Value(), js.Lit("limit"), js.Int(3))
	derived := subclass("Derived", base.Value(), func(this js.Value) { js.Set(this, js.Lit("x"), js.Null) })

	o := object.Freeze(construct(derived.Value()))
	js.Set(o, total, js.Int(7))
	expect(t, list(o, js.Get(o, total), js.SuperMember(derived, false, o, total)), "{length 3;'0':!{'x':null;};'1':7;'2':7;}")
	expect(t, js.Keys(base.Value()).Value(), "{length 1;'0':'limit';}")
	expect(t, js.Get(derived.Value(), js.Lit("limit")), "3")
	expect(t, js.Get(js.ConstructorOf(o), js.Lit("name")), "'Derived'")
	expect(t, box(js.InstanceOf(o, base.Value()) && js.In(total.Value(), o) && js.HasPrivate(o, secret)), "true")
	expect(t, box(js.InstanceOf(construct(base.Value()), derived.Value()) || js.HasOwn(o, total.Value())), "false")
	expectThrow(t, "TypeError", func() { js.GetPrivate(clone.StructuredClone(o), secret) })
	expectThrow(t, "TypeError", func() { call(base.Value()) })
	expectThrow(t, "TypeError", func() { subclass("List", js.ClassValue(&js.ArrayClass, nil), nil) })
}

func TestErrors(t *testing.T) {
	start()
	rangeError := js.ClassValue(&js.RangeErrorClass, nil)
	class := subclass("Low", rangeError, func(this js.Value) { js.Set(this, js.Lit("status"), js.Int(409)) })
	e := construct(class.Value(), "low", record("cause", 5))
	expect(t, e, "{'status':409;}")
	expect(t, js.ToString(e).Value(), "'RangeError: low'")
	expect(t, object.GetOwnPropertyNames(e), "{length 4;'0':'stack';'1':'message';'2':'cause';'3':'status';}")
	expect(t, box(js.InstanceOf(e, rangeError) && js.IsInstance(e, &js.ErrorClass)), "true")

	copied := clone.StructuredClone(e)
	expect(t, list(copied, js.Get(copied, js.Lit("cause")), js.ConstructorOf(copied) == rangeError), "{length 3;'0':{};'1':5;'2':true;}")

	bare := errors.PlainError(undefined)
	expect(t, js.ToString(bare).Value(), "'Error'")
	js.Set(bare, js.Lit("message"), box("late"))
	expect(t, bare, "{'message':'late';}")
	expect(t, js.Get(errors.NewAggregateError(box("ab"), box("m"), undefined), js.Lit("errors")), "{length 2;'0':'a';'1':'b';}")
	expect(t, js.ToString(call(rangeError, 1)).Value(), "'RangeError: 1'")
}

func TestASiteSurvivesOnlyARethrow(t *testing.T) {
	start()
	e := errors.PlainError(undefined)
	for i, test := range []struct {
		value js.Value
		line  int
	}{{e, 0}, {e, 0}, {errors.PlainError(undefined), 2}} {
		thrown(func() { js.Throw(test.value) })
		if js.NoteSite(js.Lit("a.ts"), i); js.SiteLine != test.line {
			t.Errorf("throw %d is at line %d, want %d", i, js.SiteLine, test.line)
		}
	}
}

func TestCallsPassAllArguments(t *testing.T) {
	start()
	echo := function(func(this js.Value, args []js.Value) js.Value {
		return js.Concat(js.ToString(this), js.ArrayOf(args).Join(js.Lit(""))).Value()
	})
	bound := functions.Bind(echo, box("this"), list(1, 2).AsArray().Items)
	expect(t, call(bound), "'this12'")
	expect(t, call(functions.Bind(bound.AsFunction(), js.Null, nil), 3, 4, 5, 6, 7), "'this1234567'")
	echo.Kind = js.Async
	expectThrow(t, "TypeError", func() { call(functions.Bind(echo, js.Null, nil)) })
	expect(t, js.CallAwaited(echo.Value(), js.Null, js.Int(1), undefined, undefined, 1), "'null1'")
	expectThrow(t, "TypeError", func() { construct(bound) })
}

func TestCloneKeepsCyclesAndSharing(t *testing.T) {
	start()
	shared := record("n", 1)
	original := record("a", shared, "b", list(shared))
	js.Set(shared, js.Lit("up"), original)
	copied := clone.StructuredClone(original)
	a := js.Get(copied, js.Lit("a"))
	if a == shared || a != js.GetIndex(js.Get(copied, js.Lit("b")), 0) || js.Get(a, js.Lit("up")) != copied {
		t.Errorf("the copy is %s", show(copied, 3))
	}
}
