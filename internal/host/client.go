package host

import (
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Client is the Fetcher that reaches the network, over HTTP/1.1 connections that it keeps alive.
//
// It is not net/http's or fasthttp's client because a fetch needs all of: headers
// passed on exactly, a deadline that can be moved once the head has arrived, an upload
// that runs beside the download, and little CPU. See docs/deploy-standalone.md.
type Client struct {
	tls     *tls.Config
	mu      sync.Mutex
	idle    map[string]*[]*originConn // by origin, most recently used last
	sweeper *time.Timer
	closed  bool
}

const (
	maxIdlePerOrigin = 1024
	maxIdleTime      = 30 * time.Second
)

// NewClient makes a client. A nil configuration trusts the system's certificate roots.
func NewClient(tlsConfig *tls.Config) *Client {
	return &Client{tls: tlsConfig, idle: map[string]*[]*originConn{}}
}

// Fetch implements Fetcher.
func (c *Client) Fetch(request *FetchRequest) (*FetchResponse, error) {
	if request.sentOn == nil {
		c.SendAhead(request)
	}
	if conn := request.sentOn; conn != nil {
		request.sentOn = nil
		response, err := conn.receive(request)
		// An origin may close an idle connection just as it is used again.
		if !errors.Is(err, errNoAnswer) || !request.canRepeat() {
			return response, err
		}
	}
	origin, target, err := request.split()
	if err != nil {
		return nil, err
	}
	conn, err := c.dial(origin, request.Deadline)
	if err != nil {
		return nil, err
	}
	conn.send(request, target)
	return conn.receive(request)
}

// SendAhead implements AheadSender, for origins to which a connection is idle.
func (c *Client) SendAhead(request *FetchRequest) bool {
	origin, target, err := request.split()
	if err != nil {
		return false
	}
	if request.sentOn = c.takeIdle(origin, request.canRepeat()); request.sentOn != nil {
		request.sentOn.send(request, target)
	}
	return request.sentOn != nil
}

// Close closes the idle connections, and the others as they fall idle.
func (c *Client) Close() error {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.sweep()
	return nil
}

// takeIdle gives a kept connection, or nil.
func (c *Client) takeIdle(origin string, canRepeat bool) *originConn {
	for {
		var conn *originConn
		c.mu.Lock()
		if kept := c.idle[origin]; kept != nil && len(*kept) > 0 {
			last := len(*kept) - 1
			conn, (*kept)[last] = (*kept)[last], nil
			*kept = (*kept)[:last]
		}
		c.mu.Unlock()
		if conn == nil || conn.isFit(canRepeat) {
			return conn
		}
		conn.close()
	}
}

// isFit reports whether an idle connection may carry a request. The origin may have closed it, or
// sent bytes that would be taken for the answer. Under load it is reused too soon for either.
func (c *originConn) isFit(canRepeat bool) bool {
	idle := time.Since(c.idleSince)
	if idle >= c.idleLimit {
		return false
	} else if canRepeat && idle < time.Millisecond {
		return true
	}
	state := peek(c.socket)
	return state == peerQuiet || state == peerUnknown && canRepeat
}

// idleLimit stays clear of the time after which a Keep-Alive header says that the origin closes,
// since a write that meets the close cannot be repeated.
func idleLimit(keepAlive string) time.Duration {
	_, digits, _ := strings.Cut(keepAlive, "timeout=")
	if digits, _, _ = strings.Cut(digits, ","); digits != "" {
		if seconds, err := strconv.ParseUint(digits, 10, 16); err == nil {
			stated := time.Duration(seconds) * time.Second
			return min(max(stated-time.Second, stated/2), maxIdleTime)
		}
	}
	return maxIdleTime
}

func (c *Client) keep(conn *originConn) {
	conn.idleSince = time.Now()
	c.mu.Lock()
	kept := c.idle[conn.origin]
	if kept == nil {
		kept = new([]*originConn)
		c.idle[conn.origin] = kept
	}
	room := !c.closed && len(*kept) < maxIdlePerOrigin
	if room {
		*kept = append(*kept, conn)
		if c.sweeper == nil {
			c.sweeper = time.AfterFunc(maxIdleTime/2, c.sweep)
		}
	}
	c.mu.Unlock()
	if !room {
		conn.close()
	}
}

// sweep closes the connections that have been idle for too long.
func (c *Client) sweep() {
	var stale []*originConn
	c.mu.Lock()
	for origin, kept := range c.idle {
		*kept = slices.DeleteFunc(*kept, func(conn *originConn) bool {
			if time.Since(conn.idleSince) < conn.idleLimit && !c.closed {
				return false
			}
			stale = append(stale, conn)
			return true
		})
		if len(*kept) == 0 {
			delete(c.idle, origin)
		}
	}
	c.sweeper = nil
	if len(c.idle) > 0 {
		c.sweeper = time.AfterFunc(maxIdleTime/2, c.sweep)
	}
	c.mu.Unlock()
	for _, conn := range stale {
		conn.close()
	}
}

// splitURL cuts a URL into "scheme://host[:port]" and the request target.
func splitURL(address string) (origin, target string, err error) {
	scheme, rest, _ := strings.Cut(address, "://")
	if !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return "", "", errors.New("the URL is neither http nor https")
	}
	end := strings.IndexAny(rest, "/?#")
	if end < 0 {
		end = len(rest)
	}
	if end == 0 || strings.ContainsAny(rest[:end], "@\\ \t\r\n") {
		return "", "", errors.New("the URL has no valid host")
	}
	target, _, _ = strings.Cut(rest[end:], "#")
	if !strings.HasPrefix(target, "/") {
		target = "/" + target
	}
	return address[:len(scheme)+len("://")+end], target, nil
}

func (r *FetchRequest) split() (origin, target string, err error) {
	if origin, target, err = splitURL(r.URL); err != nil {
		return "", "", err
	}
	return origin, target, r.validate(target)
}

// validate refuses a request that would not be exactly one request on the wire.
func (r *FetchRequest) validate(target string) error {
	if !IsToken(r.Method) {
		return fmt.Errorf("%q is not a method", r.Method)
	}
	if hasLineBreak(target) || strings.IndexByte(target, ' ') >= 0 {
		return errors.New("the URL is not percent-encoded")
	}
	return r.Headers.validate()
}

// canRepeat reports whether sending the request twice is harmless.
func (r *FetchRequest) canRepeat() bool {
	return r.Stream == nil && (r.Method == "GET" || r.Method == "HEAD" || r.Method == "OPTIONS")
}
