package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/sha256"
	"pulse/internal/guest/web"
)

// Folder is an asset store that was made from a folder. Its files are sorted by key.
type Folder struct {
	Name  string
	Files []File
	// Uploaded says that the bytes are in the KV store of that name, each file's under its tag without the quotes.
	Uploaded bool
}

// File is one asset. Its tag is in quotes.
type File struct {
	Key, Tag string
	Size     int
	Bytes    string
}

func (t *task) startAsset() {
	op := t.op
	for i := range Folders {
		if folder := &Folders[i]; folder.Name == op.Name {
			t.startFile(folder)
			return
		}
	}
	if ServesKV {
		if key := escapeKey(op.Key); isPublic(op.Key) && len(key) <= MaxKeyBytes {
			t.startKV(key)
			return
		}
	}
	op.Outcome = abi.Missing
}

func (t *task) startFile(folder *Folder) {
	op, files := t.op, folder.Files
	for len(files) > 1 {
		if middle := len(files) / 2; op.Key < files[middle].Key {
			files = files[:middle]
		} else {
			files = files[middle:]
		}
	}
	switch {
	case len(files) == 0 || files[0].Key != op.Key:
		op.Outcome = abi.Missing
	case UploadsFolders && folder.Uploaded:
		t.file = &files[0]
		t.startKV(t.file.Tag[1 : len(t.file.Tag)-1])
	default:
		serveBytes(op, files[0].Bytes, files[0].Tag)
	}
}

// found completes a lookup, and gives its body and the part of the asset that belongs in it.
func found(op *web.Op, size int, tag string) (b *body, start, end int) {
	start = sliceIndex(op.From, size)
	b, end = mem.New[body](), max(start, sliceIndex(op.To, size))
	b.length = decimal(end - start)
	op.Outcome, op.Number, op.Meta, op.ResultHandle = abi.Done, float64(size), tag, mem.AddressOf(b)
	return b, start, end
}

func sliceIndex(at float64, size int) int {
	if at < 0 {
		at += float64(size)
	}
	return js.Clamp(at, size)
}

func serveBytes(op *web.Op, bytes, tag string) {
	b, start, end := found(op, len(bytes), tag)
	b.bytes, b.inModule = bytes[start:end], true
}

// serveUpload passes a whole file on by its handle. Fastly has no ranges, so a part is copied piece by piece.
func (t *task) serveUpload(source uint32, exists bool) {
	const pieceBytes = 32 << 10
	op := t.op
	if !exists {
		op.Outcome, op.Meta = abi.Unavailable, "the file has not been uploaded"
		return
	}
	b, start, end := found(op, t.file.Size, t.file.Tag)
	if b.handle = source; end-start == t.file.Size {
		return
	}
	b.handle = outgoingBody("", 0)
	room := mem.MakeRaw[byte](pieceBytes)
	for at := 0; at < end && start < end; {
		if bodyRead(source, room[:min(pieceBytes, end-at)], &out.written) != OK || out.written == 0 {
			op.Outcome, op.Meta = abi.Unavailable, ""
			return
		}
		size := int(out.written)
		write(b.handle, mem.String(room[min(max(start-at, 0), size):size]))
		at += size
	}
}

// serveValue serves a string as its text, and any other value as it is stored.
func serveValue(op *web.Op) {
	const tagBytes = 16
	content, tag := op.Data, mem.NewBuffer()
	if len(content) != 0 && content[0] == '"' {
		if text, next := json.ScanString(content, 0); next == len(content) {
			content = js.ToUTF8(text)
		}
	}
	digest := sha256.Sum(content)
	tag.AppendByte('"')
	ascii.AppendHex(tag, digest[:tagBytes])
	tag.AppendByte('"')
	serveBytes(op, content, tag.String())
}

// isPublic refuses a key with an empty segment, a backslash, or a dot file other than .well-known.
func isPublic(key string) bool {
	for {
		segment, rest := percent.Cut(key, '/')
		if len(segment) == 0 || segment[0] == '.' && segment != ".well-known" || mem.IndexByte(segment, '\\') >= 0 {
			return false
		}
		if len(segment) == len(key) {
			return true
		}
		key = rest
	}
}
