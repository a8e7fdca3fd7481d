package host

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/http/httputil"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	maxResponseHead     = 64 << 10
	maxInterimResponses = 16
)

var (
	errMalformedResponse = errors.New("the origin's response is not valid HTTP/1.1")
	errHeadTooLarge      = errors.New("the head of the origin's response is larger than 64 KiB")
)

// responseBody reads one body from a connection and then gives the connection back.
// Close may be called while another goroutine reads.
type responseBody struct {
	response FetchResponse // here, so that both take one allocation
	reading  sync.Mutex    // held during Read
	mu       sync.Mutex    // guards conn and end
	conn     *originConn   // nil once the body has ended
	chunks   io.Reader     // set for a chunked body
	left     int64         // -1 when no length frames the body
	reusable bool
	end      error
}

func readResponse(conn *originConn, method string) (*FetchResponse, error) {
	body := &responseBody{conn: conn}
	response := &body.response
	for interim := 0; response.Status < 200; interim++ {
		head, err := readHead(conn.reader, conn.scratch[:0])
		if err != nil {
			return nil, err
		}
		conn.scratch = head
		var keepAlive bool
		if response.Status, response.Headers, keepAlive = parseResponseHead(head); response.Status == 0 ||
			response.Status == 101 || interim == maxInterimResponses {
			return nil, errMalformedResponse
		}
		body.reusable = keepAlive
	}
	if conn.upload != nil {
		// The deadline was for the head; an upload may go on for as long as the download.
		_ = conn.conn.SetWriteDeadline(time.Time{})
	}
	conn.idleLimit = idleLimit(response.Headers.Get("keep-alive"))
	// This gives the connection back if there is no body.
	if !body.frame(method) {
		return nil, errMalformedResponse
	}
	response.Body = body
	return response, nil
}

// readHead appends lines up to and including the first empty one.
func readHead(reader *bufio.Reader, head []byte) ([]byte, error) {
	for lineStart := 0; ; {
		piece, err := reader.ReadSlice('\n')
		head = append(head, piece...)
		switch {
		case len(head) > maxResponseHead:
			return nil, errHeadTooLarge
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF):
			return nil, io.ErrUnexpectedEOF
		case err != nil:
			return nil, err
		}
		if line := head[lineStart:]; len(line) == 1 || len(line) == 2 && line[0] == '\r' {
			return head, nil
		}
		lineStart = len(head)
	}
}

// parseResponseHead gives status 0 for a head that is malformed.
func parseResponseHead(head []byte) (status int, headers Headers, keepAlive bool) {
	statusLine, lines, _ := bytes.Cut(head, []byte("\n"))
	if len(statusLine) < len("HTTP/1.1 200") || string(statusLine[:7]) != "HTTP/1." || statusLine[8] != ' ' ||
		len(statusLine) > 12 && statusLine[12] != ' ' && statusLine[12] != '\r' {
		return 0, nil, false
	}
	status, err := strconv.Atoi(string(statusLine[9:12]))
	headers, ok := parseHeaderLines(lines)
	if err != nil || status < 100 || status > 599 || !ok || slices.ContainsFunc(lines, isStrayControl) {
		return 0, nil, false
	}
	return status, headers, statusLine[7] == '1' && !headers.lists("connection", "close")
}

func isStrayControl(c byte) bool { return c < ' ' && c != '\t' && c != '\r' && c != '\n' || c == 0x7f }

// frame works out where the body ends (RFC 9112, 6.3), and reports whether that is unambiguous.
func (b *responseBody) frame(method string) bool {
	response := &b.response
	response.Length = -1
	chunked := false
	for _, header := range response.Headers {
		switch header.Name {
		case "content-length":
			length, err := strconv.ParseUint(header.Value, 10, 63)
			if err != nil || response.Length >= 0 {
				return false
			}
			response.Length = int64(length)
		case "transfer-encoding":
			if chunked || !strings.EqualFold(header.Value, "chunked") {
				return false
			}
			chunked = true
		}
	}
	if chunked && response.Length >= 0 {
		return false
	}
	b.left = response.Length
	switch {
	case method == "HEAD":
		b.left = 0
	case response.Status == 204 || response.Status == 304:
		b.left, response.Length = 0, 0
	case chunked:
		b.chunks = httputil.NewChunkedReader(b.conn.reader)
	case b.left < 0:
		b.reusable = false
	}
	if b.left == 0 {
		b.finish(io.EOF)
	}
	return true
}

func (b *responseBody) Read(p []byte) (n int, err error) {
	b.reading.Lock()
	defer b.reading.Unlock()
	b.mu.Lock()
	conn, end := b.conn, b.end
	b.mu.Unlock()
	switch {
	case conn == nil:
		return 0, end
	case b.chunks != nil:
		if n, err = b.chunks.Read(p); errors.Is(err, io.EOF) {
			if _, trailerErr := readHead(conn.reader, nil); trailerErr != nil {
				err = trailerErr
			}
		}
	case b.left < 0:
		n, err = conn.reader.Read(p)
	default:
		n, err = conn.reader.Read(p[:min(int64(len(p)), b.left)])
		if b.left -= int64(n); b.left == 0 {
			err = io.EOF
		} else if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
	}
	if err != nil {
		b.finish(err)
	}
	return n, err
}

func (b *responseBody) SetReadDeadline(t time.Time) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.conn == nil {
		return nil
	}
	return b.conn.conn.SetReadDeadline(t)
}

// Close keeps the connection when the rest of the body has already arrived, as it has
// for most responses of which the app wanted only the status.
func (b *responseBody) Close() error {
	if b.reading.TryLock() {
		defer b.reading.Unlock()
		if rest := b.arrived(); rest != nil {
			_, _ = b.conn.reader.Discard(len(rest))
			b.finish(io.EOF)
		}
	}
	b.finish(net.ErrClosed)
	return nil
}

// arrived gives the rest of the body if all of it is in the connection's buffer, and else nil.
// The bytes are valid until Read or Close.
func (b *responseBody) arrived() []byte {
	if b.conn == nil || b.left <= 0 || b.left != int64(b.conn.reader.Buffered()) {
		return nil
	}
	rest, _ := b.conn.reader.Peek(int(b.left))
	return rest
}

func (b *responseBody) finish(end error) {
	b.mu.Lock()
	conn := b.conn
	if conn != nil {
		b.conn, b.end = nil, end
	}
	b.mu.Unlock()
	if conn != nil {
		conn.finish(b.reusable && errors.Is(end, io.EOF))
	}
}
