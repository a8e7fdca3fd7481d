package portable

import (
	"strings"
	"testing"

	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
	"pulse/internal/plan"
	"pulse/internal/routing"
)

// This file is a host that uses the exports alone, and handlers written as the compiler would write them.

// route is an entry such as "GET /a", "use /" or "error /".
type route struct {
	pattern string
	code    js.Code
}

func install(t *testing.T, routes ...route) {
	t.Helper()
	entries := make([]plan.Entry, len(routes))
	for i, r := range routes {
		method, path, _ := strings.Cut(r.pattern, " ")
		entries[i] = plan.Entry{Kind: plan.Route, Method: method, Path: path}
		if kind, found := map[string]plan.EntryKind{"use": plan.Middleware, "error": plan.ErrorHandler}[method]; found {
			entries[i].Kind, entries[i].Method = kind, plan.AnyMethod
		}
	}
	web.Routes = routing.Table(entries)
	web.ModuleCode = func() {
		for i, r := range routes {
			web.Register(i, js.NewFunction(r.code, 0, js.Async).Value())
		}
	}
	if Init(1) != 0 {
		t.Fatal("module code failed")
	}
}

func set[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

func handler(body func() js.Value) js.Code {
	return func(_ *js.Function, _, _, _, _ js.Value, _ int) js.Value { return body() }
}

// awaiting is an async function that calls start, and once that has settled gives its value to then.
func awaiting(start func(keep *js.Value) js.Value, then func(kept, value js.Value) js.Value) js.Code {
	return func(fn *js.Function, _, _, _, _ js.Value, argc int) (value js.Value) {
		if argc < 0 {
			if mem.Pending != 0 {
				mem.Unwind(mem.Throwing)
			}
			return then(*mem.After[js.Value](web.Resuming), web.Resumed)
		}
		var kept js.Value
		if !mem.Try(func() { value = start(&kept) }) {
			return then(kept, value)
		}
		if web.Current.Group == nil {
			mem.Unwind(mem.Throwing)
		}
		*mem.After[js.Value](web.SaveFrame(fn, 1)) = kept
		mem.Unwind(mem.Suspending)
		return js.Undefined
	}
}

// effects is an async function that waits for a group, and gives the array of its results to then.
func effects(group func() []*web.Op, then func(results js.Value) js.Value) js.Code {
	return awaiting(func(keep *js.Value) js.Value {
		ops := js.NewArray(0)
		for _, op := range group() {
			web.Submit(op)
			ops.Push(op.Value())
		}
		*keep = ops.Value()
		web.Wait()
		return js.Undefined
	}, func(ops, _ js.Value) js.Value {
		for i, op := range ops.AsArray().Items {
			ops.AsArray().Items[i] = web.Result(js.As[web.Op](op))
		}
		return then(ops)
	})
}

// effect answers with the JSON array of one operation's result.
func effect(op func() *web.Op) js.Code {
	return effects(func() []*web.Op { return []*web.Op{op()} }, web.JSON)
}

func text(s string) *js.String        { return js.FromUTF8(mem.Clone(s)) }
func value(source string) js.Value    { return json.Parse(text(source).Text) }
func list(items ...js.Value) js.Value { return js.CopyOf(items).Value() }

type request struct {
	line, host, headers string
	// body, if not nil, follows the head.
	body *string
}

type response struct {
	status        int
	headers, body string
	handle        uint32
	// failure is its four texts, joined by bars.
	failure string
}

type operation struct {
	kind, handle, limit, time int
	name, key, extra, body    string
}

type result struct {
	outcome, status, handle int
	meta, body              string
	number                  float64
}

// exchange is one open request.
type exchange struct{ id, step uint32 }

func wordsAt(address uint32) []uint32 { return mem.SliceAt[uint32](address, abi.OpWords) }

func copyText(words []uint32, at int) string {
	return strings.Clone(mem.StringAt(words[at], int(words[at+1])))
}

func start(r request) *exchange {
	method, target, _ := strings.Cut(r.line, " ")
	if r.host == "" {
		r.host = "app.test"
	}
	head, bodyLength := method+"http"+r.host+target+r.headers, uint32(abi.None)
	if r.body != nil {
		head, bodyLength = head+*r.body, uint32(len(*r.body))
	}
	x := &exchange{id: Open(len(head))}
	copy(mem.SliceAt[byte](x.id, len(head)), head)
	return x.call(func() uint32 {
		return Start(x.id, uint32(len(method)), 4, uint32(len(r.host)), uint32(len(target)), uint32(len(r.headers)), bodyLength, abi.None)
	})
}

// call keeps a copy of the step's words, since a call for another request overwrites them.
func (x *exchange) call(export func() uint32) *exchange {
	if mem.Traps(func() { x.step = export() }) {
		x.step = Abort(x.id, abi.AbortTrapped)
	}
	kept := Alloc(x.id, 4*abi.StepWords)
	copy(wordsAt(kept)[:abi.StepWords], wordsAt(x.step))
	x.step = kept
	return x
}

func (x *exchange) group() (records [][]uint32) {
	if words := wordsAt(x.step); words[abi.StepKind] == abi.StepOperations {
		for at := words[abi.StepFirstOp]; at != 0; at = wordsAt(at)[abi.OpNext] {
			records = append(records, wordsAt(at))
		}
	}
	return records
}

func (x *exchange) operations() (ops []operation) {
	for _, w := range x.group() {
		ops = append(ops, operation{
			int(w[abi.OpKind]), int(w[abi.OpHandle]), int(w[abi.OpLimit]), int(w[abi.OpTime]),
			copyText(w, abi.OpName), copyText(w, abi.OpKey), copyText(w, abi.OpExtra), copyText(w, abi.OpBody),
		})
	}
	return ops
}

// resume settles the group, if there is one.
func (x *exchange) resume(results ...result) *exchange {
	if len(x.group()) == 0 {
		return x
	}
	for i, w := range x.group() {
		r := results[i]
		w[abi.OpOutcome], w[abi.OpStatus], w[abi.OpResultHandle] = uint32(max(r.outcome, abi.Done)), uint32(r.status), uint32(r.handle)
		*mem.Cast[float64](&w[abi.OpResultNumber]) = r.number
		for at, data := range map[int]string{abi.OpResultMeta: r.meta, abi.OpResultBody: r.body} {
			w[at], w[at+1] = Alloc(x.id, len(data)), uint32(len(data))
			copy(mem.SliceAt[byte](w[at], len(data)), data)
		}
	}
	return x.call(func() uint32 { return Resume(x.id) })
}

// finish gives the response, which is empty if the request still waits, and closes the request.
func (x *exchange) finish() response {
	defer Close(x.id)
	w := wordsAt(x.step)
	if w[abi.StepKind] != abi.StepResponse {
		return response{}
	}
	r := response{status: int(w[abi.StepStatus]), headers: copyText(w, abi.StepHeaders), body: copyText(w, abi.StepBody), handle: w[abi.StepHandle]}
	if at := w[abi.StepFailure]; at != 0 {
		f := wordsAt(at)
		r.failure = strings.Join([]string{
			copyText(f, abi.FailureName), copyText(f, abi.FailureCode), copyText(f, abi.FailureMessage), copyText(f, abi.FailurePosition),
		}, "|")
	}
	return r
}

func send(line string) response { return start(request{line: line}).finish() }

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

// answers checks a status, and that the body holds a text.
func answers(t *testing.T, got response, status int, part string) {
	t.Helper()
	if got.status != status || !strings.Contains(got.body, part) {
		t.Errorf("got %#v, want %d and %s", got, status, part)
	}
}
