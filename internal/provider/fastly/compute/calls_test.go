package compute

import (
	"slices"
	"testing"

	"github.com/tetratelabs/wazero/experimental/wazerotest"

	abi "pulse/internal/guest/fastly"
	"pulse/internal/host"
)

// The addresses that the tests use.
const result, cursor, name, buffer = 0, 8, 16, 64

func newSandbox(t *testing.T) (*sandbox, func(abi.Status, string, string, ...uint32)) {
	s := &sandbox{service: &Service{}, memory: wazerotest.NewMemory(wazerotest.PageSize)}
	return s, func(want abi.Status, module, function string, arguments ...uint32) {
		t.Helper()
		calls := hostCalls()[module]
		if got := calls[slices.IndexFunc(calls, func(c call) bool { return c.name == function })].status(s, arguments); got != want {
			t.Errorf("%s%v gave the status %d, want %d", function, arguments, got, want)
		}
	}
}

func TestAHandleHasOneTypeAndOneUse(t *testing.T) {
	const response, content = 0, 1
	_, expect := newSandbox(t)
	expect(abi.OK, "fastly_http_resp", "new", result)
	expect(abi.OK, "fastly_http_body", "new", result)
	expect(abi.BadHandle, "fastly_http_resp", "status_set", content, 200)
	expect(abi.BadHandle, "fastly_http_resp", "status_set", 2, 200)
	expect(abi.BadHandle, "fastly_async_io", "select", buffer, 1, 0, result)
	expect(abi.OK, "fastly_http_resp", "send_downstream", response, content, 0)
	expect(abi.BadHandle, "fastly_http_body", "read", content, buffer, 1, result)
}

func TestAPointerIsAlignedAndInMemory(t *testing.T) {
	_, expect := newSandbox(t)
	expect(abi.BadAlignment, "fastly_http_body", "new", result+1)
	expect(abi.Invalid, "fastly_http_body", "write", 0, wazerotest.PageSize-1, 2, 0, result)
}

func TestAListComesInThePiecesThatFit(t *testing.T) {
	s, expect := newSandbox(t)
	s.open(result, &request{head: head{host.Headers{{Name: "a", Value: "one"}, {Name: "a", Value: "three"}}}})
	s.memory.WriteString(name, "A")
	for _, step := range []struct {
		room, from uint32
		status     abi.Status
		written    uint32
		next       uint32
	}{
		{3, 0, abi.BufferTooSmall, 4, 0xFFFFFFFF},
		{9, 0, abi.OK, 4, 1},
		{6, 1, abi.OK, 6, 0xFFFFFFFF},
	} {
		expect(step.status, "fastly_http_req", "header_values_get", 0, name, 1, buffer, step.room, step.from, cursor, result)
		if s.word(result) != step.written || s.word(cursor) != step.next {
			t.Errorf("%+v: wrote %d, and goes on at %d", step, s.word(result), s.word(cursor))
		}
	}
	if got := string(s.bytes(buffer, 6)); got != "three\x00" {
		t.Errorf("got %q", got)
	}
}

func TestEveryEscapedKeyIsOneThatTheStoreTakes(t *testing.T) {
	pieces := []string{"", ".", "/", "a", " ", "%", "?", "\n", "\uFFFF", "é", "well-known/acme-challenge"}
	for n := range len(pieces) * len(pieces) * len(pieces) * len(pieces) {
		prefix, key := "", ""
		for rest := n; rest > 0; rest /= len(pieces) {
			prefix, key = key, key+pieces[rest%len(pieces)]
		}
		if stored := escaped(key); key != "" && (!isKey(stored) || unescaped(stored) != key || stored[:len(escaped(prefix))] != escaped(prefix)) {
			t.Fatalf("%q is stored as %q", key, stored)
		}
	}
}
