package web

import (
	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

const (
	textType = contentType + ": text/plain; charset=utf-8\r\n"
	jsonType = contentType + ": application/json; charset=utf-8\r\n"
	// stringType is what the Fetch standard gives a body that is a string.
	stringType = contentType + ": text/plain;charset=UTF-8\r\n"
)

func newMessage(class *js.Class, status int, headers, body string) *Message {
	m := mem.New[Message]()
	m.Class, m.Status, m.Headers, m.Body = class, status, headers, body
	return m
}

func textResponse(status int, text string) *Message {
	return newMessage(&ResponseClass, status, textType, text)
}

func jsonResponse(status int, text string) *Message {
	return newMessage(&ResponseClass, status, jsonType, text)
}

//pulse:inline
func hasNoBody(status int) bool { return status|1 == 205 || status == 304 }

// finish ends the request with a response.
func (r *Request) finish(response *Message) {
	if mem.Linked(HandOff) {
		// A package can make a response in module code, and then every request shares it.
		own := mem.New[Message]()
		*own = *response
		response = own
	}
	if hasNoBody(response.Status) {
		response.Body, response.Handle = "", abi.NoHandle
	}
	if mem.Linked(stage) {
		response.Headers = r.withStaged(response.Headers)
	}
	r.Response = response
}

// Text is ctx.text.
func Text(text *js.String) js.Value { return textResponse(200, text.UTF8()).Value() }

// ConstantText is Text for UTF-8 that the compiler knows.
func ConstantText(text string) js.Value { return textResponse(200, text).Value() }

// TextWith is ctx.text with a status or headers.
func TextWith(text *js.String, options js.Value) js.Value { return withOptions(Text(text), options) }

// TextDynamic is ctx.text with options that may be the id of a response case.
func TextDynamic(text *js.String, options js.Value) js.Value {
	if options.IsString() {
		status, _ := findCase(options)
		return Status(Text(text), status)
	}
	return TextWith(text, checkOptions(options))
}

// JSON is ctx.json.
func JSON(value js.Value) js.Value { return jsonResponse(200, js.ToUTF8(PlainJSON(value))).Value() }

// JSONWith is ctx.json with a status or headers.
func JSONWith(value, options js.Value) js.Value { return withOptions(JSON(value), options) }

// JSONAs is ctx.json with a schema. A status in options overrides the given one.
func JSONAs(value js.Value, encoder Encoder, status int, options js.Value) js.Value {
	return withOptions(JSONCase(value, encoder, status), options)
}

// JSONCase is ctx.json with a schema and a status that is known to be valid.
func JSONCase(value js.Value, encoder Encoder, status int) js.Value {
	return jsonResponse(status, encodeBounded(value, encoder)).Value()
}

// JSONDynamic is ctx.json with options that may name a schema or a response case.
func JSONDynamic(value, options js.Value) js.Value {
	if options.IsString() {
		status, encoder := findCase(options)
		return JSONCase(value, encoder, status)
	}
	if id := option(checkOptions(options), js.Lit("schema")); namesSchema(id) {
		return JSONAs(value, findEncoder(id), 200, options)
	}
	return JSONWith(value, options)
}

// Response is ctx.response.
func Response(init js.Value) js.Value {
	response := newMessage(&ResponseClass, 200, "", "")
	withOptions(response.Value(), checkOptions(init))
	response.Body, response.Handle = bodyOf(option(init, js.Lit("body")))
	return response.Value()
}

// Redirect is ctx.redirect.
func Redirect(url *js.String) js.Value {
	name, location := checkHeader(js.Lit("location"), js.ASCII(percent.Encode(url.UTF8(), &percent.ASCII)), &ResponseEncode)
	block := mem.NewBuffer()
	AppendHeader(block, name, location)
	return newMessage(&ResponseClass, 302, block.String(), "").Value()
}

// RedirectWith is ctx.redirect with a status.
func RedirectWith(url *js.String, status js.Value) js.Value { return withStatus(Redirect(url), status) }

// Status gives a new response a status that is known to be valid.
func Status(response js.Value, status int) js.Value {
	js.As[Message](response).Status = status
	return response
}

func withStatus(response, status js.Value) js.Value {
	if status == js.Undefined {
		return response
	}
	code := integerWithin(status, 200, 599)
	if code == 0 {
		throw(&ResponseEncode, "the status is invalid")
	}
	return Status(response, code)
}

var (
	optionKeys  = [2]*js.String{js.Lit("status"), js.Lit("headers")}
	optionShape = js.Shape{Keys: optionKeys[:]}
)

// AsOptions gives options as a plain object if they are a fetched response, whose getters option cannot see.
func AsOptions(options js.Value) js.Value {
	if !hasClass(options, &FetchedClass) {
		return options
	}
	fetched := js.As[Message](options)
	return record(&optionShape, 2, js.Int(fetched.Status), fetched.headerPairs(), js.Undefined)
}

// checkOptions refuses a bare status or body, which would otherwise give an empty set of options and so a 200.
func checkOptions(options js.Value) js.Value {
	if !options.IsNullish() && !options.IsObject() {
		throw(&ResponseEncode, "the options must be an object")
	}
	return options
}

func withOptions(response, options js.Value) js.Value {
	m := js.As[Message](withStatus(response, option(options, js.Lit("status"))))
	m.Headers = headerBlock(option(options, js.Lit("headers")), m.Headers, &ResponseEncode)
	return response
}
