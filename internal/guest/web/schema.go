package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
)

// Decoder reads CESU-8 JSON as one schema. It fails through Fail or FailMalformed.
type Decoder func(text string) js.Value

// Encoder writes a value as the CESU-8 JSON of one schema. It fails through Fail.
type Encoder func(value js.Value) string

const malformedMessage = "the body is not valid JSON"

// The generated look-ups of ids that are known only at run time. They give nil for an unknown one.
var (
	//pulse:extern schema.decoder
	DecoderNamed func(id *js.String) (schema int, decoder Decoder)
	//pulse:extern schema.encoder
	EncoderNamed func(id *js.String) Encoder
	//pulse:extern schema.case
	CaseNamed func(id *js.String) (status int, encoder Encoder)
)

// FailMalformed throws for text that a decoder finds not to be JSON.
func FailMalformed() { throw(&SchemaMalformed, malformedMessage) }

// PlainJSON is the Encoder for a value without a schema.
func PlainJSON(value js.Value) string {
	if text := json.Stringify(value); len(text) != 0 {
		return text
	}
	return "null"
}

// EncodeJSON is ctx.encodeJson.
func EncodeJSON(value js.Value, encoder Encoder) *js.String {
	return js.FromUTF8(encodeBounded(value, encoder))
}

// DecodeJSON is ctx.decodeJson.
func DecodeJSON(text *js.String, decoder Decoder) js.Value {
	checkSchemaSize(text.UTF8())
	return decoder(text.Text)
}

// EncodeJSONDynamic is ctx.encodeJson for an id that is known only at run time.
func EncodeJSONDynamic(value, id js.Value) *js.String { return EncodeJSON(value, findEncoder(id)) }

// DecodeJSONDynamic is ctx.decodeJson for an id that is known only at run time.
func DecodeJSONDynamic(text *js.String, id js.Value) js.Value {
	_, decoder := findDecoder(id)
	return DecodeJSON(text, decoder)
}

// encodeBounded gives UTF-8.
func encodeBounded(value js.Value, encoder Encoder) string {
	text := js.ToUTF8(encoder(value))
	if len(text) > SchemaBytes {
		throw(&SchemaEncode, tooLargeMessage)
	}
	js.Charge(len(text) >> 3)
	return text
}

func checkSchemaSize(text string) {
	if len(text) > SchemaBytes {
		throw(&BodyTooLarge, tooLargeMessage)
	}
	js.Charge(len(text) >> 3)
}

// namesSchema reports whether there is an id, which strict mode requires.
func namesSchema(id js.Value) bool {
	if id == js.Undefined && Strict {
		js.ThrowTypeError("A schema must be named in strict mode")
	}
	return id != js.Undefined
}

func requireKnown(known bool) {
	if !known {
		js.ThrowTypeError("Unknown schema or response case")
	}
}

func findDecoder(id js.Value) (int, Decoder) {
	requireKnown(id.IsString())
	schema, decoder := DecoderNamed(id.AsString())
	requireKnown(decoder != nil)
	return schema, decoder
}

func findEncoder(id js.Value) Encoder {
	requireKnown(id.IsString())
	encoder := EncoderNamed(id.AsString())
	requireKnown(encoder != nil)
	return encoder
}

func findCase(id js.Value) (int, Encoder) {
	status, encoder := CaseNamed(id.AsString())
	requireKnown(encoder != nil)
	return status, encoder
}
