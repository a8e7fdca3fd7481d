package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// request is an HTTP request as it is sent, so that the check of replies and wrk send the same bytes.
type request []byte

func get(path string, headers ...string) request {
	return send(http.MethodGet, path, nil, headers...)
}

// send makes a request with a JSON body, unless that is nil. A header is "name: value".
func send(method, path string, body []byte, headers ...string) request {
	head := fmt.Appendf(nil, "%s %s HTTP/1.1\r\nHost: localhost\r\n", method, path)
	for _, header := range headers {
		head = fmt.Appendf(head, "%s\r\n", header)
	}
	if body != nil {
		head = fmt.Appendf(head, "Content-Type: application/json\r\nContent-Length: %d\r\n", len(body))
	}
	return append(append(head, "\r\n"...), body...)
}

// reply is what must be the same on every server.
type reply struct {
	status                     int
	mediaType, requestID, body string
}

// ask sends one request on a connection of its own. Any status but 2xx is an error.
func (p *process) ask(q request) (reply, error) {
	connection, err := net.Dial("tcp", p.address)
	if err != nil {
		return reply{}, err
	}
	defer connection.Close()
	if err := connection.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		return reply{}, err
	}
	if _, err := connection.Write(q); err != nil {
		return reply{}, err
	}
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode/100 != 2 {
		line, _, _ := bytes.Cut(q, []byte("\r"))
		err = fmt.Errorf("%.100s got %s: %.300s", line, response.Status, body)
	}
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	return reply{response.StatusCode, mediaType, response.Header.Get("X-Request-Id"), string(body)}, err
}

// sameAs fails if the replies differ, and shows where.
func (a reply) sameAs(b reply) error {
	if a == b {
		return nil
	}
	at := 0
	for at < min(len(a.body), len(b.body)) && a.body[at] == b.body[at] {
		at++
	}
	at = max(0, at-40)
	a.body, b.body = a.body[at:], b.body[at:]
	return fmt.Errorf("the replies differ; with the bodies from byte %d:\n%.120v\n%.120v", at, a, b)
}
