package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/web"
)

// maxMetadata is the most that the KV Store keeps beside a value. Pulse writes none, but a lookup needs the room.
const maxMetadata = 2000

var (
	metadata [maxMetadata]byte
	// noOptions is the record of a call that has no options yet.
	noOptions uint32
)

//pulse:inline
func looksUp() bool {
	return mem.Linked(web.KVGet) || mem.Linked(web.KVGetVersioned) || UploadsFolders || ServesKV
}

//pulse:inline
func writes() bool { return mem.Linked(web.KVPut) || writesIf() }

//pulse:inline
func writesIf() bool { return mem.Linked(web.KVInsert) || mem.Linked(web.KVSwap) }

// startKV starts an operation on a key or a prefix, given as it is stored.
func (t *task) startKV(key string) {
	op := t.op
	t.failure = abi.Unavailable
	status := kvOpen(bound(KVStores, op.Name), &out.first)
	switch store := out.first; {
	case status != OK:
	case mem.Linked(web.KVList) && op.Kind == abi.KVList:
		status = t.startList(store, key)
	case mem.Linked(web.KVDelete) && op.Kind == abi.KVDelete:
		t.step, status = (*task).finishDelete, kvDelete(store, key, 0, &noOptions, &t.handle)
	case writes() && op.Kind >= abi.KVPut && op.Kind <= abi.KVSwap:
		status = t.startWrite(store, key)
	case looksUp():
		t.step, status = (*task).finishLookup, kvLookup(store, key, 0, &noOptions, &t.handle)
	}
	if status != OK {
		op.Outcome = abi.Unavailable
	}
}

func (t *task) finishLookup() {
	op := t.op
	switch status := kvLookupWait(t.handle, &out.first, metadata[:], &out.written, &out.long, &out.second); {
	case status != OK || out.second != KVOK && out.second != KVNotFound:
		op.Outcome = abi.Unavailable
	case UploadsFolders && t.file != nil:
		t.serveUpload(out.first, out.second == KVOK)
	case out.second == KVNotFound:
		op.Outcome = abi.Missing
	default:
		if mem.Linked(web.KVGetVersioned) && op.Kind == abi.KVGetVersioned {
			generation := mem.NewBuffer()
			number.AppendPadded(generation, out.long, 1)
			op.Meta = generation.String()
		}
		t.read(out.first, mem.MaxLimit)
	}
}

func (t *task) startWrite(store uint32, key string) Status {
	op, config, mask := t.op, mem.New[InsertConfig](), uint32(0)
	if config.TTLSeconds = uint32(op.Time); op.Time != 0 {
		mask = InsertTTL
	}
	if mem.Linked(web.KVInsert) && op.Kind == abi.KVInsert {
		config.Mode = InsertModeAdd
	}
	if mem.Linked(web.KVSwap) && op.Kind == abi.KVSwap {
		mask |= InsertIfGeneration
		if config.IfGeneration = parseGeneration(op.Extra); config.IfGeneration == 0 {
			op.Outcome = abi.Conflict
			return OK
		}
	}
	t.step = (*task).finishWrite
	return kvInsert(store, key, outgoingBody(op.Body, 0), mask, config, &t.handle)
}

// parseGeneration gives 0 for text that no lookup gave.
func parseGeneration(text string) (generation uint64) {
	const most = 1<<64 - 1
	for at := range len(text) {
		digit := uint64(text[at] - '0')
		if digit > 9 || generation > (most-digit)/10 {
			return 0
		}
		generation = generation*10 + digit
	}
	return generation
}

func (t *task) finishWrite() {
	op := t.op
	switch answered := kvInsertWait(t.handle, &out.first) == OK; {
	case answered && out.first == KVOK:
		op.Outcome = abi.Done
	case !writesIf() || op.Kind == abi.KVPut:
		op.Outcome = abi.Unavailable
	case !answered || out.first == KVInternalError:
		op.Outcome = abi.Unknown
	case out.first == KVPreconditionFailed || out.first == KVNotFound:
		op.Outcome = abi.Conflict
	default:
		op.Outcome = abi.Unavailable
	}
}

func (t *task) finishDelete() {
	t.op.Outcome = abi.Unavailable
	if kvDeleteWait(t.handle, &out.first) == OK && (out.first == KVOK || out.first == KVNotFound) {
		t.op.Outcome = abi.Done
	}
}

func (t *task) startList(store uint32, prefix string) Status {
	config, mask := mem.New[ListConfig](), uint32(ListLimit)
	config.Cursor, config.Limit, config.Prefix = t.op.Extra, uint32(t.op.Limit), prefix
	if len(config.Cursor) != 0 {
		mask |= ListCursor
	}
	if len(prefix) != 0 {
		mask |= ListPrefix
	}
	t.step = (*task).finishList
	return kvList(store, mask, config, &t.handle)
}

func (t *task) finishList() {
	if kvListWait(t.handle, &out.first, &out.second) != OK || out.second != KVOK {
		t.op.Outcome = abi.Unavailable
		return
	}
	t.read(out.first, mem.MaxLimit)
}

// readPage turns Fastly's {data, meta: {next_cursor}} into the keys and the cursor.
func readPage(op *web.Op) {
	page := json.Parse(op.Data)
	stored, keys := memberOf(page, js.Lit("data")), mem.NewBuffer()
	if !stored.IsArray() {
		op.Outcome = abi.Unavailable
		return
	}
	keys.AppendByte('[')
	for _, item := range stored.AsArray().Items {
		if !item.IsString() {
			continue
		}
		// A key that something else wrote may not be escaped. It stays as it is.
		key := item.AsString().UTF8()
		if decoded, ok := percent.Decode(key); ok {
			key = decoded
		}
		if keys.Len() > 1 {
			keys.AppendByte(',')
		}
		json.WriteString(keys, key)
	}
	keys.AppendByte(']')
	op.Data = keys.Finish()
	if cursor := memberOf(memberOf(page, js.Lit("meta")), js.Lit("next_cursor")); cursor.IsString() {
		op.Meta = cursor.AsString().Text
	}
}

func memberOf(v js.Value, name *js.String) js.Value {
	if !v.IsObject() {
		return js.Undefined
	}
	return v.AsObject().Own(name)
}
