package host

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
)

// Body is a stream of bytes whose reads can be given a deadline.
type Body interface {
	io.ReadCloser
	// SetReadDeadline makes reads fail, as a timeout, from t on. Zero lifts the deadline.
	// It may be called during a read. A fetched body starts with the deadline of its request.
	SetReadDeadline(t time.Time) error
}

// The ways in which reading a whole body fails, beside the connection's own errors.
var (
	ErrBodyTooLarge = errors.New("the body is larger than the limit")
	ErrBodyEncoding = errors.New("the body is not valid gzip")
)

// ReadyBody makes a Body of bytes that never have to be waited for.
func ReadyBody(source io.Reader) Body { return readyBody{source} }

type readyBody struct{ io.Reader }

func (readyBody) Close() error                    { return nil }
func (readyBody) SetReadDeadline(time.Time) error { return nil }

// bytesBody is a Body of bytes that never change, so a response needs no copy of them.
type bytesBody struct {
	readyBody
	unread *bytes.Buffer
}

func newBytesBody(content []byte) Body {
	unread := bytes.NewBuffer(content)
	return bytesBody{readyBody{unread}, unread}
}

const streamBufferSize = 32 << 10

var streamBuffers = sync.Pool{New: func() any { return new([streamBufferSize]byte) }}

func copyStream(dst io.Writer, source io.Reader) (int64, error) {
	buffer := streamBuffers.Get().(*[streamBufferSize]byte)
	defer streamBuffers.Put(buffer)
	// The wrappers hide ReadFrom and WriteTo, which would bring buffers of their own.
	return io.CopyBuffer(struct{ io.Writer }{dst}, struct{ io.Reader }{source}, buffer[:])
}

var gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}

// appendGunzipped appends the decoding of a gzip body of at most limit decoded bytes.
func appendGunzipped(dst, encoded []byte, limit int) ([]byte, error) {
	decoder := gzipReaders.Get().(*gzip.Reader)
	defer gzipReaders.Put(decoder)
	err := decoder.Reset(bytes.NewReader(encoded))
	if err == nil {
		dst, err = appendAll(dst, decoder, -1, limit)
	}
	if err != nil && !errors.Is(err, ErrBodyTooLarge) {
		return dst, fmt.Errorf("%w: %s", ErrBodyEncoding, err.Error())
	}
	return dst, err
}

// appendAll appends all of source to dst, or gives ErrBodyTooLarge past limit bytes.
// Length is the size that source declares, or -1.
func appendAll(dst []byte, source io.Reader, length int64, limit int) ([]byte, error) {
	// A declared length is only a claim, so room is made as the bytes arrive.
	const firstRoom = 128 << 10
	start := len(dst)
	dst = slices.Grow(dst, int(min(length, int64(limit), firstRoom))+1)
	for {
		if len(dst) == cap(dst) {
			room := max(len(dst)-start, 4096)
			if left := length - int64(len(dst)-start); left >= 0 {
				room = int(min(int64(room), left+1))
			}
			dst = slices.Grow(dst, room)
		}
		n, err := source.Read(dst[len(dst):cap(dst)])
		dst = dst[:len(dst)+n]
		switch {
		case len(dst)-start > limit || n > 0 && length > int64(limit):
			return dst[:start], ErrBodyTooLarge
		case err == io.EOF:
			return dst, nil
		case err != nil:
			return dst[:start], err
		}
	}
}
