package web

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

const (
	contentType   = "content-type"
	headerMessage = "a header is invalid"

	// A bit for each ASCII character that a header name may hold.
	tokenLow = 1<<'!' | 1<<'#' | 1<<'$' | 1<<'%' | 1<<'&' | 1<<'\'' | 1<<'*' | 1<<'+' | 1<<'-' | 1<<'.' | (1<<10-1)<<'0'
	// Its letters are in lower case by then.
	tokenHigh = (1<<'^' | 1<<'_' | 1<<'`' | (1<<26-1)<<'a' | 1<<'|' | 1<<'~') >> 64
)

// checkHeader gives a header as it goes on the wire, or fails with the given kind.
func checkHeader(name, value *js.String, kind *Kind) (wireName, wireValue string) {
	wireName = ascii.Lower(name.Text)
	ok := len(wireName) != 0
	for i := range len(wireName) {
		c, allowed := wireName[i], uint64(tokenLow)
		if c >= 64 {
			allowed = tokenHigh
		}
		ok = ok && c < 0x80 && allowed>>(c&63)&1 != 0
	}
	if !ok {
		throw(kind, headerMessage)
	}
	return wireName, checkValue(value, kind)
}

func checkValue(value *js.String, kind *Kind) string {
	wireValue, ok := value.Latin1()
	for i := range len(wireValue) {
		c := wireValue[i]
		ok = ok && (c >= ' ' || c == '\t') && c != 0x7F
	}
	if !ok {
		throw(kind, headerMessage)
	}
	js.Charge(len(wireValue) >> 3)
	return ascii.Trim(wireValue)
}

// headerBlock turns a record, or pairs in an array, a Map or the like, into a block. fallback is a content type's line, which is
// added if the list has none.
func headerBlock(list js.Value, fallback string, kind *Kind) string {
	if list.IsNullish() {
		return fallback
	}
	if mem.Linked(&js.IteratorClass) && list.IsObject() && js.IsIterable(list) {
		list = js.Remaining(js.Iterate(list), 0).Value()
	}
	block := mem.NewBuffer()
	switch {
	case list.IsArray():
		for _, pair := range list.AsArray().Items {
			if !pair.IsArray() || len(pair.AsArray().Items) != 2 {
				throw(kind, headerMessage)
			}
			items := pair.AsArray().Items
			addHeader(block, js.ToString(items[0].Or(js.Undefined)), items[1].Or(js.Undefined), kind)
		}
	case list.IsObject():
		names, slots := list.AsObject().Members()
		for i, name := range names {
			if slots[i] != js.Hole {
				addHeader(block, name, js.Read(slots[i], list), kind)
			}
		}
	default:
		throw(kind, headerMessage)
	}
	if !hasHeader(block.String(), contentType) {
		block.Append(fallback)
	}
	return block.String()
}

func addHeader(block *mem.Buffer, name *js.String, value js.Value, kind *Kind) {
	wireName, wireValue := checkHeader(name, js.ToString(value), kind)
	AppendHeader(block, wireName, wireValue)
}

// stagedHeader waits for the response that ends the request.
type stagedHeader struct {
	next        *stagedHeader
	name, value string
	appends     bool
}

// Header is ctx.header.
func Header(name, value *js.String) { stage(name, value, false) }

// HeaderWith is ctx.header with options.
func HeaderWith(name, value *js.String, options js.Value) {
	stage(name, value, js.ToBoolean(option(options, js.Lit("append"))))
}

//pulse:noinline
func stage(name, value *js.String, appends bool) {
	header := mem.New[stagedHeader]()
	header.name, header.value = checkHeader(name, value, &ResponseEncode)
	header.appends = appends || header.name == setCookie || header.name == "vary"
	link := &Current.staged
	for earlier := *link; earlier != nil; earlier = earlier.next {
		js.Charge(1)
		if !header.appends && earlier.name == header.name {
			*link = earlier.next
		} else {
			link = &earlier.next
		}
	}
	*link = header
}

// withStaged adds the staged headers to a response's own.
func (r *Request) withStaged(own string) string {
	if r.staged == nil {
		return own
	}
	block := mem.NewBuffer()
	block.Append(own)
	for header := r.staged; header != nil; header = header.next {
		if header.appends || !hasHeader(own, header.name) {
			AppendHeader(block, header.name, header.value)
		}
	}
	return block.String()
}
