//go:build conformance && linux

package stress

import (
	"io"
	"strconv"
	"testing"
	"time"
)

const gigabyte = 1 << 30

// flat is how many megabytes memory may rise by.
const flat = 20

func (s *server) expectFlatMemory(before, allowed int) {
	s.t.Helper()
	growth := s.megabytes("VmHWM") - before
	s.t.Logf("memory rose from %d MB by %d MB", before, growth)
	if growth >= allowed {
		s.t.Errorf("that is not under %d MB", allowed)
	}
}

func TestAGigabyteReachesASlowReaderInConstantMemory(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		before := server.megabytes("VmRSS")
		response, err := server.client.Get(server.url("/pass/zeros/" + strconv.Itoa(gigabyte)))
		check(t, err)
		defer response.Body.Close()
		const pauses = 16
		for range pauses {
			time.Sleep(100 * time.Millisecond)
			_, err := io.CopyN(io.Discard, response.Body, gigabyte/pauses)
			check(t, err)
		}
		server.expectFlatMemory(before, flat)
	})
}

func TestAGigabyteIsUploadedInConstantMemory(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		before := server.megabytes("VmRSS")
		expect(t, describe(server.client.Post(server.url("/upload"), "", io.LimitReader(zeros{}, gigabyte))), "200 "+strconv.Itoa(gigabyte))
		server.expectFlatMemory(before, flat)
	})
}
