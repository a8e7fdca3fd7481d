package host

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// originConn is one connection to an origin. It carries one request at a time.
type originConn struct {
	client    *Client
	origin    string
	socket    net.Conn
	conn      net.Conn // the socket, or TLS over it
	reader    *bufio.Reader
	scratch   []byte
	writeErr  error
	upload    chan error // not nil while a body is sent beside the reading of the response
	idleSince time.Time
	idleLimit time.Duration
}

const (
	// A request up to this size fits the socket's buffer, so it is written without a goroutine.
	maxInlineBody  = 16 << 10
	readBufferSize = 8 << 10
)

var errNoAnswer = errors.New("the origin closed the connection without answering")

func (c *Client) dial(origin string, deadline time.Time) (*originConn, error) {
	address, err := url.Parse(origin)
	if err != nil {
		return nil, err
	}
	secure, port := address.Scheme == "https", "80"
	if secure {
		port = "443"
	}
	ctx := context.Background()
	if !deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), port)))
	if err != nil {
		return nil, err
	}
	conn := &originConn{client: c, origin: strings.Clone(origin), socket: socket, conn: socket}
	if secure {
		config := cmp.Or(c.tls, new(tls.Config)).Clone()
		config.ServerName = address.Hostname()
		secured := tls.Client(socket, config)
		if err := secured.HandshakeContext(ctx); err != nil {
			conn.close()
			return nil, err
		}
		conn.conn = secured
	}
	conn.reader = bufio.NewReaderSize(conn.conn, readBufferSize)
	return conn, nil
}

// close skips TLS's farewell, which could block on an origin that has stopped reading.
func (c *originConn) close() { _ = c.socket.Close() }

// send writes the request, or starts to. A failure shows in receive, because an origin
// may answer and close before it has read the body.
func (c *originConn) send(request *FetchRequest, target string) {
	head := appendRequestHead(c.scratch[:0], request, c.origin, target)
	inline := request.Stream == nil && len(request.Body) <= maxInlineBody
	if inline {
		head = append(head, request.Body...)
	}
	c.scratch = head
	if c.writeErr = c.conn.SetDeadline(request.Deadline); c.writeErr != nil {
		return
	}
	if inline {
		_, c.writeErr = c.conn.Write(head)
		return
	}
	done := make(chan error, 1)
	if request.Stream == nil {
		// The caller may reuse Body once the head of the response is in.
		whole := slices.Concat(head, request.Body)
		c.upload = done
		go func() {
			_, err := c.conn.Write(whole)
			done <- err
		}()
	} else if _, c.writeErr = c.conn.Write(head); c.writeErr == nil {
		c.upload = done
		go c.sendStream(request.Stream, request.StreamLength, done)
	}
}

func appendRequestHead(head []byte, request *FetchRequest, origin, target string) []byte {
	_, authority, _ := strings.Cut(origin, "://")
	head = append(append(append(head, request.Method...), ' '), target...)
	head = append(head, " HTTP/1.1\r\n"...)
	head = appendHeaderLine(head, "host", cmp.Or(request.Headers.Get("host"), authority))
	for _, header := range request.Headers {
		if header.Name != "host" && header.Name != "content-length" && !IsHopByHop(header.Name) {
			head = appendHeaderLine(head, header.Name, header.Value)
		}
	}
	length := int64(len(request.Body))
	if request.Stream != nil {
		length = request.StreamLength
	}
	if length < 0 {
		head = appendHeaderLine(head, "transfer-encoding", "chunked")
	} else if length > 0 || request.Method == "POST" || request.Method == "PUT" || request.Method == "PATCH" {
		head = appendHeaderLine(head, "content-length", strconv.FormatInt(length, 10))
	}
	return append(head, "\r\n"...)
}

func (c *originConn) sendStream(source io.Reader, length int64, done chan<- error) {
	watched := &watchedReader{source: source}
	var err error
	if length >= 0 {
		var sent int64
		if sent, err = copyStream(c.conn, io.LimitReader(watched, length)); err == nil && sent < length {
			err, watched.failed = io.ErrUnexpectedEOF, true
		}
	} else {
		err = writeChunked(c.conn, watched)
	}
	done <- err
	// The origin would wait for the rest. When it is the origin that failed, its answer may still be read.
	if watched.failed {
		c.close()
	}
}

type watchedReader struct {
	source io.Reader
	failed bool
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.source.Read(p)
	w.failed = err != nil && err != io.EOF
	return n, err
}

func writeChunked(conn io.Writer, source io.Reader) error {
	buffered := bufio.NewWriterSize(conn, streamBufferSize+32)
	chunks := httputil.NewChunkedWriter(buffered)
	if _, err := copyStream(flushingWriter{chunks, buffered}, source); err != nil {
		return err
	}
	_, _ = buffered.WriteString("0\r\n\r\n")
	return buffered.Flush()
}

// flushingWriter sends each chunk with its framing in one write.
type flushingWriter struct {
	io.Writer
	buffer *bufio.Writer
}

func (w flushingWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	return n, cmp.Or(err, w.buffer.Flush())
}

// receive reads the head of the response. On failure the connection is closed.
func (c *originConn) receive(request *FetchRequest) (*FetchResponse, error) {
	err := c.writeErr
	if err == nil {
		_, err = c.reader.Peek(1)
	}
	if err != nil {
		c.close()
		if IsTimeout(err) {
			return nil, err
		}
		return nil, fmt.Errorf("%w: %w", errNoAnswer, err)
	}
	response, err := readResponse(c, request.Method)
	if err != nil {
		c.close()
	}
	return response, err
}

// finish keeps the connection if both directions ended cleanly, and else closes it.
func (c *originConn) finish(reusable bool) {
	if upload := c.upload; upload != nil && reusable {
		// An origin that answers early and keeps the connection still means to read the body.
		c.upload = nil
		_ = c.conn.SetWriteDeadline(time.Now().Add(writeTimeout))
		go func() { c.finish(<-upload == nil) }()
		return
	}
	if reusable && c.reader.Buffered() == 0 {
		c.client.keep(c)
	} else {
		c.close()
	}
}
