package script

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"pulse/internal/diag"
)

// Decoder is a type that reads itself, because users can write it in more than one form.
type Decoder interface {
	DecodeScript(Value)
}

// Decode fills target, a pointer, from the value, and reports each mismatch. What the value leaves out
// keeps its content. A struct field is named by its `json` tag, and may be bounded by `oneof`, `min` and `max`.
func (v Value) Decode(target any) {
	v.decode(reflect.ValueOf(target).Elem(), "")
}

func (v Value) decode(target reflect.Value, tag reflect.StructTag) {
	if v.IsUndefined() {
		return
	}
	switch typed := target.Addr().Interface().(type) {
	case Decoder:
		typed.DecodeScript(v)
		return
	case *json.RawMessage:
		*typed = v.JSON()
		return
	}
	if _, ok := v.Reference(); ok {
		ignored := v.Errorf("is needed at build time, so the reference is ignored and the default applies")
		ignored.Severity, ignored.Hint = diag.SeverityWarning, "Write the value itself."
		return
	}
	switch target.Kind() {
	case reflect.Pointer:
		if target.IsNil() {
			target.Set(reflect.New(target.Type().Elem()))
		}
		v.decode(target.Elem(), tag)
	case reflect.Struct:
		v.decodeStruct(target)
	case reflect.Map:
		v.decodeMap(target)
	case reflect.Slice:
		v.decodeSlice(target)
	case reflect.String:
		v.decodeString(target, strings.Fields(tag.Get("oneof")))
	case reflect.Bool:
		if flag, ok := exportAs[bool](v); ok {
			target.SetBool(flag)
		} else {
			v.Expected("true or false")
		}
	default:
		v.decodeInteger(target, tag)
	}
}

// FieldKey returns the key by which users write a struct field, or "" for one that they cannot set.
func FieldKey(field reflect.StructField) string {
	key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return strings.TrimPrefix(key, "-")
}

func (v Value) decodeStruct(target reflect.Value) {
	if !v.IsObject() {
		v.Expected("an object")
		return
	}
	fields := slices.DeleteFunc(reflect.VisibleFields(target.Type()), func(f reflect.StructField) bool { return FieldKey(f) == "" })
	keys := make([]string, len(fields))
	for i, field := range fields {
		keys[i] = FieldKey(field)
	}
	for key, member := range v.Members() {
		if i := slices.Index(keys, key); i >= 0 {
			member.decode(target.FieldByIndex(fields[i].Index), fields[i].Tag)
		} else if len(member.References()) == 0 {
			member.WarnUnknown(keys)
		}
	}
}

// WarnUnknown warns that the value's key is none of the known ones, and names the nearest.
func (v Value) WarnUnknown(known []string) {
	nearest, _ := diag.Nearest(v.key, known)
	warning := v.module.result.Diagnostics.Warnf(diag.ConfigKeyUnknown, v.Span(), "%s is not a known key; the nearest is %q.", v.Path(), nearest)
	warning.Hint = "The keys here are " + strings.Join(known, ", ") + "."
}

func (v Value) decodeMap(target reflect.Value) {
	if !v.IsObject() {
		v.Expected("an object")
		return
	}
	target.Set(reflect.MakeMap(target.Type()))
	for key, member := range v.Members() {
		element := reflect.New(target.Type().Elem()).Elem()
		member.decode(element, "")
		target.SetMapIndex(reflect.ValueOf(key), element)
	}
}

func (v Value) decodeSlice(target reflect.Value) {
	if !v.IsArray() {
		v.Expected("an array")
		return
	}
	target.Set(reflect.MakeSlice(target.Type(), 0, 0))
	for _, item := range v.Members() {
		element := reflect.New(target.Type().Elem()).Elem()
		item.decode(element, "")
		target.Set(reflect.Append(target, element))
	}
}

func (v Value) decodeString(target reflect.Value, allowed []string) {
	text, ok := v.Text()
	switch {
	case len(allowed) > 0 && !slices.Contains(allowed, text):
		v.ExpectedOneOf(allowed)
	case !ok:
		v.Expected("a string")
	default:
		target.SetString(text)
	}
}

// ExpectedOneOf reports a value that is none of the allowed strings.
func (v Value) ExpectedOneOf(allowed []string) {
	wrong := v.Expected("one of '" + strings.Join(allowed, "', '") + "'")
	text, _ := v.Text()
	if guess := diag.DidYouMean(text, allowed); guess != "" {
		wrong.Hint = guess
	}
}

func (v Value) decodeInteger(target reflect.Value, tag reflect.StructTag) {
	lowest, highest := bound(tag, "min", 0), bound(tag, "max", math.MaxInt32)
	if n, ok := v.Integer(); ok && n >= lowest && n <= highest {
		target.SetInt(n)
	} else {
		v.Expected(fmt.Sprintf("a whole number from %d to %d", lowest, highest))
	}
}

func bound(tag reflect.StructTag, name string, otherwise int64) int64 {
	if n, err := strconv.ParseInt(tag.Get(name), 10, 64); err == nil {
		return n
	}
	return otherwise
}
