package script

import (
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"pulse/internal/diag"
)

// Value is a JavaScript value that knows where it stands in the default export.
type Value struct {
	module *Module
	value  goja.Value
	parent *Value
	key    string
	isItem bool
}

// IsUndefined reports whether the value is undefined or absent.
func (v Value) IsUndefined() bool { return v.value == nil || goja.IsUndefined(v.value) }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return v.class() == "Array" }

// IsObject reports whether the value is a plain object.
func (v Value) IsObject() bool {
	_, isReference := v.Reference()
	return v.class() == "Object" && !isReference && v.value.ExportType() == reflect.TypeFor[map[string]any]()
}

func (v Value) class() string {
	if object, ok := v.value.(*goja.Object); ok {
		return object.ClassName()
	}
	return ""
}

func exportAs[T any](v Value) (result T, ok bool) {
	if v.value == nil || v.value.ExportType() != reflect.TypeFor[T]() {
		return result, false
	}
	result, ok = v.value.Export().(T)
	return result, ok
}

// Text returns the value if it is a string.
func (v Value) Text() (string, bool) { return exportAs[string](v) }

// Integer returns the value if it is a whole number.
func (v Value) Integer() (int64, bool) { return exportAs[int64](v) }

// Bytes returns the value if it is a Uint8Array.
func (v Value) Bytes() ([]byte, bool) { return exportAs[[]byte](v) }

// Reference returns the value if it came from the scope.
func (v Value) Reference() (Reference, bool) { return exportAs[Reference](v) }

// Scalar returns the text of a string, a number or a boolean.
func (v Value) Scalar() (string, bool) {
	if _, isBool := exportAs[bool](v); isBool || goja.IsString(v.value) || goja.IsNumber(v.value) {
		return v.value.String(), true
	}
	return "", false
}

// Pattern returns the source and flags of a regular expression.
func (v Value) Pattern() (source, flags string, ok bool) {
	if v.class() != "RegExp" {
		return "", "", false
	}
	return v.Get("source").value.String(), v.Get("flags").value.String(), true
}

// JSON returns what JSON.stringify gives for the value, and reports a value that has no JSON form.
func (v Value) JSON() json.RawMessage {
	vm := v.module.vm
	stringify, _ := goja.AssertFunction(vm.Get("JSON").ToObject(vm).Get("stringify"))
	if stringify != nil {
		if text, err := stringify(goja.Undefined(), v.value); err == nil && goja.IsString(text) {
			return json.RawMessage(text.String())
		}
	}
	v.Expected("a value that JSON can hold")
	return nil
}

// Get returns a member of an object, which is undefined if there is none.
func (v Value) Get(key string) Value {
	member := Value{module: v.module, parent: &v, key: key, isItem: v.IsArray()}
	if object, ok := v.value.(*goja.Object); ok {
		member.value = object.Get(key)
	}
	return member
}

// Members yields the members of an object or the items of an array, in order, less the undefined ones.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		object, ok := v.value.(*goja.Object)
		if !ok {
			return
		}
		for _, key := range object.Keys() {
			if member := v.Get(key); !member.IsUndefined() && !yield(key, member) {
				return
			}
		}
	}
}

// Path names the value, as in `local.dev.port` or `cases[2].expect`.
func (v Value) Path() string {
	if v.parent == nil {
		return ""
	}
	parent := v.parent.Path()
	switch {
	case v.isItem:
		return parent + "[" + v.key + "]"
	case strings.ContainsAny(v.key, ". /:\n"):
		return parent + "[" + strconv.Quote(v.key) + "]"
	case parent == "":
		return v.key
	}
	return parent + "." + v.key
}

// Span points at the value's key in the module's text, or at the nearest enclosing key that is written there.
func (v Value) Span() diag.Span {
	const searchesAllowed = 200 // each one reads the whole text
	if len(v.module.result.Diagnostics) > searchesAllowed {
		return diag.Span{Source: v.module.source}
	}
	if v.parent == nil {
		start := max(0, strings.Index(v.module.source.Text, "export default"))
		return diag.Span{Source: v.module.source, Start: start, End: start}
	}
	outer := v.parent.Span()
	text := v.module.source.Text
	pattern := `(?:^|[^\w$])["']?(` + regexp.QuoteMeta(v.key) + `)["']?\s*:`
	if v.isItem {
		// An item has no key, but one with a name can be told by that.
		name, ok := v.Get("name").Text()
		if !ok {
			return outer
		}
		pattern = `name["']?\s*:\s*["'](` + regexp.QuoteMeta(name) + `)["']`
	}
	key, err := regexp.Compile(pattern)
	if err != nil {
		return outer
	}
	for _, from := range []int{outer.End, 0} {
		if at := key.FindStringSubmatchIndex(text[from:]); at != nil {
			return diag.Span{Source: v.module.source, Start: from + at[2], End: from + at[3]}
		}
	}
	return outer
}

// Errorf reports a fault in the value. The message follows the value's path.
func (v Value) Errorf(format string, args ...any) *diag.Diagnostic {
	subject := v.Path()
	if subject == "" {
		subject = "The default export"
	}
	return v.module.result.Diagnostics.Errorf(v.module.options.Code, v.Span(), "%s %s.", subject, fmt.Sprintf(format, args...))
}

// Expected reports that the value is not what it must be. The value itself is never shown: it may be a secret.
func (v Value) Expected(what string) *diag.Diagnostic {
	wrong := v.Errorf("must be %s", what)
	if v.parent != nil {
		wrong.Hint = "Set it to " + what + "."
	}
	return wrong
}
