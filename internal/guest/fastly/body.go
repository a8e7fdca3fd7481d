package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/gzip"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
)

// body is what the handles of package web are the addresses of.
type body struct {
	// handle is Fastly's, unless the module has the bytes.
	handle   uint32
	bytes    string
	inModule bool
	// length is the size that its source declared, in decimal, if any.
	length string
	// gzipped says that a read must decode it.
	gzipped bool
}

func hostBody(handle uint32) *body {
	b := mem.New[body]()
	b.handle = handle
	return b
}

// outgoingBody gives Fastly's handle for the body at source or, without one, for text.
func outgoingBody(text string, source uint32) uint32 {
	if (web.Fetches() || web.PassesBodies()) && source != 0 {
		b := mem.At[body](source)
		if !mem.Linked(web.Asset) || !b.inModule {
			return b.handle
		}
		text = b.bytes
	}
	bodyNew(&out.first)
	handle := out.first
	write(handle, text)
	return handle
}

func write(handle uint32, text string) {
	for len(text) != 0 && bodyWrite(handle, text, 0, &out.written) == OK {
		text = text[out.written:]
	}
}

// inflates reports whether the app can see a response's encoding and read its body too, so that Fastly may not decode it.
//
//pulse:inline
func inflates() bool { return mem.Linked(web.AsResponse) && mem.Linked(web.Read) }

// readBody starts to read a body as the operation's text.
func (t *task) readBody(source *body) {
	if mem.Linked(web.Asset) && (source == nil || source.inModule) {
		source = hostBody(outgoingBody("", mem.AddressOf(source)))
	}
	limit := t.op.Limit
	if t.gzipped = inflates() && source.gzipped; t.gzipped {
		// The encoded side is bounded too, since empty blocks decode to nothing.
		limit += limit/8 + 1024
	}
	t.read(source.handle, limit)
}

// read starts to take a body of at most limit bytes into the module.
func (t *task) read(handle uint32, limit int) {
	t.handle, t.step, t.limit, t.size = handle, (*task).readPiece, limit, -1
	if bodyKnownLength(handle, &out.long) == OK {
		if t.size = int(out.long); out.long > uint64(limit) {
			t.op.Outcome = abi.TooLarge
		}
	}
}

func (t *task) readPiece() {
	const leastPiece = 2048
	op, have := t.op, t.bytes.Len()
	room := max(have, leastPiece)
	if t.size > have {
		room = t.size - have
	}
	status := bodyRead(t.handle, t.bytes.Reserve(min(room, t.limit-have+1)), &out.written)
	if status == OK {
		t.bytes.Advance(int(out.written))
	}
	switch size := t.bytes.Len(); {
	case status != OK:
		// Fastly has no status of its own for a body that it could not decode.
		if op.Outcome = t.failure; web.Fetches() && !inflates() && op.Kind == abi.FetchBody && status == Failed && t.size < 0 {
			op.Outcome = abi.Undecodable
		}
	case size > t.limit:
		op.Outcome = abi.TooLarge
	case size == have && size < t.size:
		op.Outcome = t.failure
	case size == have || size == t.size:
		op.Outcome, op.Data = abi.Done, t.bytes.Finish()
		if inflates() && t.gzipped && size != 0 {
			op.Data, op.Outcome = gzip.Decode(op.Data, op.Limit)
		}
		if mem.Linked(web.KVList) && op.Kind == abi.KVList {
			readPage(op)
		}
		if ServesKV && op.Kind == abi.Asset {
			serveValue(op)
		}
	}
}
