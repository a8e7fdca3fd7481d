package builtin

import "slices"

// Omission is a part of the standard library that the native target refuses.
type Omission struct {
	// Globals are refused wherever they are named. A call of one of Methods is refused whatever its receiver,
	// unless the project defines a member of that name.
	Globals, Methods []string
	WayOut           string
}

// Omissions lists what is left out.
var Omissions = []Omission{
	{
		Globals: []string{"Intl"},
		Methods: []string{
			"localeCompare", "normalize", "toLocaleDateString", "toLocaleLowerCase", "toLocaleString",
			"toLocaleTimeString", "toLocaleUpperCase",
		},
		WayOut: "Locale data is larger than an app. Compare with `<`, and format with toFixed, padStart or toISOString.",
	},
	{Globals: []string{"Symbol"}, WayOut: "Use a string key or a #private member."},
	{Globals: []string{"BigInt"}, WayOut: "Use a number, which is exact up to 2 ** 53, or a string."},
	{
		Globals: []string{"Proxy", "Reflect"},
		Methods: []string{"isPrototypeOf", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"},
		WayOut:  "Use a class, its accessors and instanceof.",
	},
	{Globals: []string{"WeakMap", "WeakSet", "WeakRef", "FinalizationRegistry"}, WayOut: "Use a Map or a Set: a request frees all that it made."},
	{
		Globals: []string{
			"ArrayBuffer", "SharedArrayBuffer", "DataView", "Atomics", "Int8Array", "Uint8Array", "Uint8ClampedArray",
			"Int16Array", "Uint16Array", "Int32Array", "Uint32Array", "Float32Array", "Float64Array", "BigInt64Array",
			"BigUint64Array", "TextEncoder", "TextDecoder", "Blob", "File", "FormData", "ReadableStream",
			"WritableStream", "TransformStream", "WebAssembly",
		},
		WayOut: "Use strings and arrays, ctx.crypto for digests, and an opaque body to pass bytes on.",
	},
	{
		Globals: []string{"Request", "Response", "Headers", "AbortController", "AbortSignal"},
		WayOut:  "Use ctx.req, ctx.response and the options of ctx.fetch.",
	},
	{Globals: []string{"escape", "unescape"}, WayOut: "Use encodeURIComponent or decodeURIComponent."},
	{Globals: []string{"arguments"}, WayOut: "Use a rest parameter."},
	{
		Globals: []string{"Iterator"},
		Methods: []string{
			"difference", "drop", "intersection", "isDisjointFrom", "isSubsetOf", "isSupersetOf", "isWellFormed",
			"symmetricDifference", "take", "toArray", "toWellFormed", "union",
		},
		WayOut: "It is newer than ES2023. Spread into an array and use its methods.",
	},
	{
		Methods: []string{
			"anchor", "big", "blink", "bold", "compile", "fixed", "fontcolor", "fontsize", "getYear", "italics", "link",
			"setYear", "small", "strike", "sub", "sup",
		},
		WayOut: "It is deprecated. Use a template, a new RegExp or the full-year methods.",
	},
}

// LeftOutGlobal returns the way out for a global that is refused.
func LeftOutGlobal(name string) (string, bool) {
	for _, omission := range Omissions {
		if slices.Contains(omission.Globals, name) {
			return omission.WayOut, true
		}
	}
	return "", false
}

// LeftOutMethod returns the way out for a method that is refused.
func LeftOutMethod(name string) (string, bool) {
	for _, omission := range Omissions {
		if slices.Contains(omission.Methods, name) && !IsMethod(name) {
			return omission.WayOut, true
		}
	}
	return "", false
}
