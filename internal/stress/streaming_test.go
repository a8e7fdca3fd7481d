//go:build conformance && linux

package stress

import (
	"io"
	"strconv"
	"testing"
	"time"
)

const gigabyte = 1 << 30

// allowedGrowth is in megabytes. Node frees the buffers of a stream only when it collects garbage.
func (m mode) allowedGrowth() int {
	if m == standalone {
		return 20
	}
	return 120
}

func (s *server) expectFlatMemory(before int) {
	s.t.Helper()
	growth := s.megabytes("VmHWM") - before
	s.t.Logf("memory rose from %d MB by %d MB", before, growth)
	if growth >= s.allowedGrowth() {
		s.t.Errorf("that is not under %d MB", s.allowedGrowth())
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
		server.expectFlatMemory(before)
	})
}

func TestAGigabyteIsUploadedInConstantMemory(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		before := server.megabytes("VmRSS")
		expect(t, describe(server.client.Post(server.url("/upload"), "", io.LimitReader(zeros{}, gigabyte))), "200 "+strconv.Itoa(gigabyte))
		server.expectFlatMemory(before)
	})
}
