// Package uri holds the global functions that encode text: the four for URIs, btoa and atob.
package uri

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/base64"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// Encode is encodeURI.
//
//pulse:function encodeURI
func Encode(s *js.String) *js.String { return encode(s, &percent.URI) }

// EncodeComponent is encodeURIComponent.
//
//pulse:function encodeURIComponent
func EncodeComponent(s *js.String) *js.String { return encode(s, &percent.Component) }

func encode(s *js.String, escaped *percent.Set) *js.String {
	text := s.Text
	js.Charge(len(text) >> 2)
	if !s.IsASCII() {
		if !js.IsWellFormed(text) {
			throwMalformed()
		}
		text = js.ToUTF8(text)
	}
	return js.ASCII(percent.Encode(text, escaped))
}

// DecodeComponent is decodeURIComponent.
//
//pulse:function decodeURIComponent
func DecodeComponent(s *js.String) *js.String { return decode(s, "") }

// Decode is decodeURI.
//
//pulse:function decodeURI
func Decode(s *js.String) *js.String { return decode(s, ";/?:@&=+$,#") }

// decode takes each run of escapes alone, since the text between them may hold lone surrogates.
func decode(s *js.String, reserved string) *js.String {
	text := s.Text
	js.Charge(len(text) >> 2)
	if mem.IndexByte(text, '%') < 0 {
		return s
	}
	out := mem.NewBuffer()
	for at := 0; at < len(text); {
		start := at
		for value := percent.Escaped(text, at); value >= 0 && mem.IndexByte(reserved, byte(value)) < 0; {
			at += 3
			value = percent.Escaped(text, at)
		}
		if at > start {
			bytes, _ := percent.Unescape(text[start:at], '+')
			decoded := js.FromUTF8(bytes)
			if decoded == nil {
				throwMalformed()
			}
			out.Append(decoded.Text)
			continue
		}
		if text[at] == '%' && percent.Escaped(text, at) < 0 {
			throwMalformed()
		}
		plain, _ := percent.Cut(text[at+1:], '%')
		out.Append(text[at:][:1+len(plain)])
		at += 1 + len(plain)
	}
	return js.FromCESU8(out.Finish())
}

//pulse:noinline
func throwMalformed() { js.ThrowError(&js.URIErrorClass, js.Lit("URI malformed")) }

var invalidCharacterClass = js.Class{Name: js.Lit("InvalidCharacterError"), Parent: &js.ErrorClass}

//pulse:noinline
func throwInvalidCharacter() { js.ThrowError(&invalidCharacterClass, js.Lit("Invalid character")) }

// Btoa is btoa.
//
//pulse:function btoa
func Btoa(v js.Optional) *js.String {
	data, ok := Required(v).Latin1()
	if !ok {
		throwInvalidCharacter()
	}
	js.Charge(len(data) >> 2)
	return js.ASCII(base64.Encode(data, false))
}

// Atob is atob.
//
//pulse:function atob
func Atob(v js.Optional) *js.String {
	text := Required(v).Text
	js.Charge(len(text) >> 2)
	data, ok := base64.Decode(ascii.Without(text, ascii.TabsAndBreaks|1<<'\f'|1<<' '), false)
	if !ok {
		throwInvalidCharacter()
	}
	return js.FromLatin1(data)
}

// Required converts an argument of a web API, which must have been passed.
func Required(v js.Optional) *js.String {
	if v == js.Hole {
		js.ThrowTypeError("An argument is missing")
	}
	return js.ToString(v)
}
