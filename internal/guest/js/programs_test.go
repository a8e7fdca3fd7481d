package js_test

import (
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/array"
	"pulse/internal/guest/lib/clone"
	"pulse/internal/guest/lib/collection"
	"pulse/internal/guest/lib/iterator"
	"pulse/internal/guest/lib/object"
	"pulse/internal/guest/mem"
	"pulse/internal/oracle"
)

var programSeed = flag.Uint64("seed", 1, "seed of the random programs")

// A step applies an operation to values of the pool, and stores the result there.
type step struct {
	Op   string `json:"op"`
	Args []int  `json:"args"`
	Into int    `json:"into"`
}

// The pool starts with objects, has scratch places up to firstConstant, and ends with callbacks.
const (
	firstScratch  = 10
	firstConstant = 14
	callbacks     = 8
)

var operations = map[string]any{
	"+": js.Add, "<": js.Less, "<=": js.LessOrEqual, ">": js.Greater, ">=": js.GreaterOrEqual,
	"==": js.LooseEqual, "===": js.StrictEqual, "typeof": js.TypeOf,
	"boolean": js.ToBoolean, "number": js.ToNumber, "string": js.ToString,
	"get": js.GetKeyed, "set": js.SetKeyed, "delete": js.Delete, "in": js.In,
	"spread": func(a, b js.Value) *js.Object {
		o := js.EmptyObject()
		o.Spread(a)
		o.Spread(b)
		return o
	},
	"list": func(v js.Value) *js.Array {
		a := js.NewArray(0)
		a.PushAll(v)
		return a
	},
	"rest":    func(v js.Value) *js.Object { return js.Rest(v, list("a", 1).AsArray()) },
	"forIn":   func(v js.Value) *js.Array { return js.Remaining(js.IterateKeys(v), 0) },
	"new Map": collection.NewMap, "new Set": collection.NewSet, "structuredClone": clone.StructuredClone,

	"Array": array.New, "Array.of": array.Of, "Array.from": array.From, "Array.isArray": array.IsArray,
	"Array#at": array.At, "Array#concat": array.Concat, "Array#copyWithin": array.CopyWithin,
	"Array#entries": array.Entries, "Array#every": array.Every, "Array#fill": array.Fill,
	"Array#filter": array.Filter, "Array#find": array.Find, "Array#findIndex": array.FindIndex,
	"Array#findLast": array.FindLast, "Array#findLastIndex": array.FindLastIndex, "Array#flat": array.Flat,
	"Array#flatMap": array.FlatMap, "Array#forEach": array.ForEach, "Array#includes": array.Includes,
	"Array#indexOf": array.IndexOf, "Array#join": array.Join, "Array#keys": array.Keys,
	"Array#lastIndexOf": array.LastIndexOf, "Array#map": array.Map, "Array#pop": array.Pop,
	"Array#push": array.Push, "Array#reduce": array.Reduce, "Array#reduceRight": array.ReduceRight,
	"Array#reverse": array.Reverse, "Array#shift": array.Shift, "Array#slice": array.Slice,
	"Array#some": array.Some, "Array#sort": array.Sort, "Array#splice": array.Splice,
	"Array#toReversed": array.ToReversed, "Array#toSorted": array.ToSorted, "Array#toSpliced": array.ToSpliced,
	"Array#unshift": array.Unshift, "Array#values": array.Values, "Array#with": array.With,

	"Object.keys": object.Keys, "Object.values": object.Values, "Object.entries": object.Entries,
	"Object.fromEntries": object.FromEntries, "Object.is": object.Is, "Object.hasOwn": object.HasOwn,
	"Object.assign": func(target *js.Array, sources []js.Value) js.Value { return object.Assign(target.Value(), sources) },
	"Object.freeze": object.Freeze, "Object.isFrozen": object.IsFrozen, "Object.isExtensible": object.IsExtensible,

	"Map#get": collection.Get, "Map#set": collection.Set, "Map#has": collection.Has, "Map#delete": collection.Delete,
	"Map#keys": collection.Keys, "Map#forEach": collection.ForEach, "Set#add": collection.Add,
	"Set#delete": collection.Delete, "Set#clear": collection.Clear, "Set#entries": collection.Entries,
	"Iterator#next": iterator.Next,
}

// firstOptional is the index from which an operation's parameters are js.Optional.
var firstOptional = map[string]int{
	"Array#splice": 1, "Array#toSpliced": 1, "Array#lastIndexOf": 2, "Array#reduce": 2, "Array#reduceRight": 2,
	"structuredClone": 0,
}

func startingValues(trace *[]string) []js.Value {
	first := list(5, 1, 10, math.NaN(), math.Copysign(0, -1), "b", list(1, list(2))).AsArray()
	label := function(func(js.Value, []js.Value) js.Value { return box("f") }).Value()
	js.Set(label, js.Lit("toString"), label)
	object.Freeze(label)
	traced := func(body func(a, b js.Value) any) js.Value {
		f := function(func(_ js.Value, args []js.Value) js.Value {
			shown := make([]string, len(args))
			for i, arg := range args {
				shown[i] = show(arg, 1)
			}
			*trace = append(*trace, "call "+strings.Join(shown, ","))
			a, b, _, _ := js.Unpack(js.ArrayOf(args))
			return box(body(a, b))
		})
		f.Define(js.Lit("toString"), label)
		return object.Freeze(f.Value())
	}
	return list(
		first, list(3, js.Hole, 1, undefined, "a", js.Hole, 2), list(2, 1, 2), list(list("a", 1), list(0, 2)),
		record("b", 1, "10", 2, "a", 3, "2", 4), record("length", 2, "0", "x"),
		object.Create(js.Null, undefined), collection.EmptyMap(), collection.EmptySet(), array.Entries(first), 0, 0, 0, 0,
		undefined, js.Null, true, false, 0, math.Copysign(0, -1), 1, 2, 3, 9, -1, -2, 1.5, math.NaN(), math.Inf(1), math.Inf(-1),
		"", "a", "b", "1", "01", "-1", " 2 ", "length", "é😀",
		traced(func(a, _ js.Value) any { return a }),
		traced(func(_, b js.Value) any { return b == js.Int(1) }),
		traced(func(a, b js.Value) any { return js.ToNumber(a) - js.ToNumber(b) }),
		traced(func(a, b js.Value) any { return map[bool]int{true: 1, false: -1}[js.Greater(a, b)] }),
		traced(func(_, _ js.Value) any { return array.Pop(first) }),
		traced(func(a, _ js.Value) any {
			if len(first.Items) >= 20 {
				return false
			}
			return array.PushOne(first, a)
		}),
		traced(func(a, _ js.Value) any { return js.Get(a, js.Lit("x")) }),
		object.Freeze(record("valueOf", traced(func(_, _ js.Value) any { return 1 }), "toString", label)),
	).AsArray().Items
}

// perform calls an operation as compiled code would.
func perform(op string, args []js.Value) js.Value {
	f := reflect.ValueOf(operations[op])
	in := make([]reflect.Value, f.Type().NumIn())
	for i := range in {
		arg := undefined
		if from, ok := firstOptional[op]; i < len(args) {
			arg = args[i]
		} else if ok && i >= from {
			arg = js.Hole
		}
		switch f.Type().In(i) {
		case reflect.TypeFor[[]js.Value]():
			in[i] = reflect.ValueOf(js.CopyOf(args[min(i, len(args)):]).Items)
		case reflect.TypeFor[js.Value]():
			in[i] = reflect.ValueOf(arg)
		default:
			in[i] = reflect.NewAt(f.Type().In(i).Elem(), reflect.ValueOf(arg.AsObject()).UnsafePointer())
		}
	}
	if out := f.Call(in); len(out) != 0 {
		return box(out[0].Interface())
	}
	return undefined
}

// pickArguments chooses a receiver of the right class, and mostly a callback where one is due.
func pickArguments(random *rand.Rand, op string, pool []js.Value) []int {
	args := make([]int, 1+random.IntN(4))
	for i := range args {
		args[i] = random.IntN(len(pool))
	}
	owner, _, isMethod := strings.Cut(op, "#")
	if op == "Object.assign" {
		owner, isMethod = "Array", true
	}
	if isMethod || random.IntN(3) > 0 {
		args[0] = random.IntN(firstConstant)
	}
	for isMethod && (!pool[args[0]].IsObject() || js.BuiltinClass(pool[args[0]]).Name.Text != owner) {
		args[0] = random.IntN(firstConstant)
	}
	if len(args) > 1 && random.IntN(2) == 0 {
		args[1] = len(pool) - 1 - random.IntN(callbacks)
	}
	return args
}

func (s step) run(pool []js.Value, trace *[]string) {
	args := make([]js.Value, len(s.Args))
	for i, index := range s.Args {
		args[i] = pool[index]
	}
	if name := thrown(func() {
		pool[s.Into] = perform(s.Op, args)
		*trace = append(*trace, s.Op+" "+show(pool[s.Into], 3))
	}); name != "" {
		*trace = append(*trace, s.Op+" throws "+name)
	}
	*trace = append(*trace, show(args[0], 3))
}

func TestRandomProgramsAgreeWithNode(t *testing.T) {
	random := rand.New(rand.NewPCG(*programSeed, 2))
	names := slices.Sorted(maps.Keys(operations))
	programs, traces := make([][]step, 1500), make([][]string, 1500)
	for p := range programs {
		start()
		// A program ends before a step that passes a limit, as flattening a cycle does.
		var trace []string
		pool := startingValues(&trace)
		mem.Traps(func() {
			for range 30 {
				s := step{Op: names[random.IntN(len(names))], Into: firstScratch + random.IntN(firstConstant-firstScratch)}
				s.Args = pickArguments(random, s.Op, pool)
				s.run(pool, &trace)
				programs[p], traces[p] = append(programs[p], s), trace
			}
		})
	}
	var expected [][]string
	if err := oracle.Ask("testdata/programs.ts", programs, &expected); err != nil {
		t.Fatal(err)
	}
	for p, want := range expected {
		got, same := traces[p], 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		if same < max(len(got), len(want)) {
			t.Errorf("program %d after %q\n got %q\nwant %q", p, got[max(0, same-2):same],
				got[same:min(same+2, len(got))], want[same:min(same+2, len(want))])
		}
	}
}
