package web

import (
	"pulse/internal/abi"
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

const (
	// The three bytes of a byte order mark, as a little-endian number.
	byteOrderMark = 0xBFBBEF
	markSize      = 3

	tooLargeMessage = "the body is too large"
	// noSchema stands for a schema's index when JSON is read without one.
	noSchema = -1
)

// parsedBody remembers what a body gave under one schema.
type parsedBody struct {
	next   *parsedBody
	schema int
	value  js.Value
}

// ReadRequest starts to read the request's body. AsText or one of its siblings must follow.
//
//pulse:noinline
func ReadRequest(effect int) *Op { return readMessage(effect, &Current.Message) }

// Read is ReadRequest for ctx.req, a fetched response, or a fetch that was handed over unsent.
func Read(effect int, source js.Value) *Op {
	if hasClass(source, &FetchedClass) {
		response := js.As[Message](source)
		if mem.Linked(Unsent) && response.isUnsent() {
			return response.reader
		}
		return readMessage(effect, response)
	}
	return ReadRequest(effect)
}

// readMessage gives a read. Only a body's first reader goes to the host.
//
//pulse:noinline
func readMessage(effect int, source *Message) *Op {
	op := newOp(effect, abi.ReadBody, nil)
	op.source = source
	if source.reader == nil {
		if mem.Try(func() { op.Handle = source.takeBody() }) {
			op.keepThrown()
			return op
		}
		source.reader = op
	}
	if source.Loaded {
		op.Outcome = abi.Done
	}
	return op
}

// AsText makes a fetch or a read give its body as text.
func AsText(op *Op) *Op { return op.readAs(textResult) }

// AsJSON makes a fetch or a read give its body as JSON.
func AsJSON(op *Op) *Op {
	op.schema = noSchema
	return op.readAs(jsonResult)
}

// AsSchema makes a fetch or a read give its body as the schema of that index decodes it.
func AsSchema(op *Op, schema int, decoder Decoder) *Op {
	op.schema, op.decoder = schema, decoder
	return op.readAs(schemaResult)
}

// AsDynamic is AsJSON or AsSchema, for an id that is known only at run time.
func AsDynamic(op *Op, id js.Value) *Op {
	if mem.Try(func() {
		if namesSchema(id) {
			schema, decoder := findDecoder(id)
			AsSchema(op, schema, decoder)
		} else {
			AsJSON(op)
		}
	}) {
		op.keepThrown()
	}
	return op
}

//pulse:noinline
func (op *Op) readAs(result func(op *Op) js.Value) *Op {
	if op.Kind == abi.FetchHead {
		op.Kind = abi.FetchBody
	}
	op.result, op.Limit = result, Current.BodyLimit
	return op
}

// body gives the bytes that the operation, or its body's first reader, has read.
func (op *Op) body() string {
	body := op.Data
	if m := op.source; mem.Linked(readMessage) && m != nil {
		if !m.Loaded {
			m.reader.check()
			m.Body, m.Loaded = m.reader.Data, true
		}
		body = m.Body
	}
	// The host has checked all but a body that came with the request's head.
	if ReadsBody() && len(body) > op.Limit {
		throw(&BodyTooLarge, tooLargeMessage)
	}
	return body
}

func (op *Op) text() *js.String {
	m := op.source
	if mem.Linked(readMessage) && m != nil && m.text != nil {
		return m.text
	}
	body := op.body()
	if len(body) >= markSize && mem.Load32(body, 0)&0xFFFFFF == byteOrderMark {
		body = body[markSize:]
	}
	text := js.FromUTF8(body)
	if text == nil {
		throw(&InvalidUTF8, "the body is not valid UTF-8")
	}
	if mem.Linked(readMessage) && m != nil {
		m.text = text
	}
	return text
}

func textResult(op *Op) js.Value { return op.text().Value() }

func jsonResult(op *Op) js.Value {
	if !mem.Linked(readMessage) {
		return parsePlain(op.text().Text)
	}
	return op.parse(parsePlain)
}

func parsePlain(text string) js.Value {
	value := json.Parse(text)
	if value == js.Hole {
		throw(&BodyDecode, malformedMessage)
	}
	return value
}

func schemaResult(op *Op) js.Value {
	headers := op.Meta
	if op.source != nil {
		headers = op.source.Headers
	}
	if header, _ := FindHeader(headers, contentType); (len(header) != 0 || RequireJSON) && !isJSONType(header) {
		throw(&SchemaContentType, "the content type must be JSON")
	}
	checkSchemaSize(op.body())
	return op.parse(op.decoder)
}

// isJSONType takes application/json and application/*+json.
func isJSONType(header string) bool {
	const suffix = "+json"
	mediaType, _ := percent.Cut(header, ';')
	kind, subtype := percent.Cut(ascii.Trim(mediaType), '/')
	return ascii.SameName(kind, "application") && (ascii.SameName(subtype, suffix[1:]) || ascii.SameName(subtype[max(0, len(subtype)-len(suffix)):], suffix))
}

// parse decodes the body, once for each schema.
func (op *Op) parse(decoder Decoder) js.Value {
	m := op.source
	if m == nil {
		return decoder(op.text().Text)
	}
	for earlier := m.parsed; earlier != nil; earlier = earlier.next {
		if earlier.schema == op.schema {
			return earlier.value
		}
	}
	value := decoder(op.text().Text)
	parsed := mem.New[parsedBody]()
	parsed.next, parsed.schema, parsed.value = m.parsed, op.schema, value
	m.parsed = parsed
	return value
}
