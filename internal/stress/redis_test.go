//go:build conformance && linux

package stress

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pulse/internal/host/kv/redistest"
)

// The partner is always `pulse serve`, so this also shows that the hosts agree on the layout.
func TestTwoProcessesCountOnOneRedis(t *testing.T) {
	const goal = 10_000
	forEachMode(t, func(t *testing.T, m mode) {
		storage := "PULSE_KV_URL=" + redistest.Start(t, "--appendonly", "no").URL()
		servers := []*server{m.start(t, storage), standalone.start(t, storage)}
		inParallel(4, goal, func(n int) bool {
			reply := "200 conflict"
			for reply == "200 conflict" {
				reply = servers[n%2].post("/count", "")
			}
			return expect(t, reply, "200 stored")
		})
		for _, server := range servers {
			expect(t, server.get("/kv/count"), "200 "+strconv.Itoa(goal))
		}
	})
}

func TestServersOutliveARedisRestart(t *testing.T) {
	forEachMode(t, func(t *testing.T, m mode) {
		redis := redistest.Start(t)
		server := m.start(t, "PULSE_KV_URL="+redis.URL())
		expect(t, server.post("/kv/a", "1"), "200 true")
		redis.Kill()
		expect(t, server.post("/kv/a", "2"), "503 PULSE_STORE_UNAVAILABLE")
		expect(t, server.get("/hello/1"), "200 hello 1")
		redis.Resume()
		eventually(t, "the old value is back", func() bool { return server.get("/kv/a") == "200 1" })
	})
}

// trusting gives the variables by which Go and Node trust a certificate.
func trusting(certificateFile string, others ...string) []string {
	return append(others, "SSL_CERT_FILE="+certificateFile, "NODE_EXTRA_CA_CERTS="+certificateFile)
}

func TestRedisOverTLS(t *testing.T) {
	forEachMode(t, func(t *testing.T, m mode) {
		redis, certificate := redistest.StartTLS(t, "127.0.0.1", "--requirepass", "right")
		url := "rediss://:right@" + redis.Address()
		urlFile := filepath.Join(t.TempDir(), "url")
		check(t, os.WriteFile(urlFile, []byte(url+"\n"), 0o600))
		writer, reader := m.start(t, trusting(certificate, "PULSE_KV_URL_FILE="+urlFile)...), m.start(t, trusting(certificate, "PULSE_KV_URL="+url)...)
		large := `"` + strings.Repeat("é", 300_000) + `"`
		expect(t, writer.post("/kv/a", large), "200 true")
		expect(t, reader.get("/kv/a"), "200 "+large)

		m.expectNoStart(t, "certificate", "PULSE_KV_URL="+url)
		m.expectNoStart(t, "not of the form", "PULSE_KV_URL="+url+"?skip_verify=true")
		misnamed, certificate := redistest.StartTLS(t, "127.0.0.2")
		m.expectNoStart(t, "certificate", trusting(certificate, "PULSE_KV_URL="+misnamed.URL())...)

		// A server that started while Redis was down meets the certificate later, and knows that it sent nothing.
		redis.Kill()
		early := m.start(t, "PULSE_KV_URL="+url)
		redis.Resume()
		eventually(t, "Redis is back", func() bool { return reader.get("/keys") == `200 ["a"]` })
		expect(t, early.post("/insert/b", ""), "503 PULSE_STORE_UNAVAILABLE")
		expect(t, reader.get("/keys"), `200 ["a"]`)
	})
}

func TestRepliesFromRedisInPieces(t *testing.T) {
	forEachMode(t, func(t *testing.T, m mode) {
		relay := startRelay(t, redistest.Start(t).Address())
		relay.set(dribble)
		server := m.start(t, "PULSE_KV_URL="+relay.url())
		inParallel(8, 8, func(n int) bool {
			key, value := strconv.Itoa(n), `"é\r\n`+strconv.Itoa(n)+`"`
			return expect(t, server.get("/kv/"+key), "200 null") && expect(t, server.post("/kv/"+key, value), "200 true") &&
				expect(t, server.get("/kv/"+key), "200 "+value)
		})
		expect(t, server.get("/keys"), `200 ["0","1","2","3","4","5","6","7"]`)
	})
}

func TestAWriteWhoseReplyIsLostIsUnknown(t *testing.T) {
	forEachMode(t, func(t *testing.T, m mode) {
		relay := startRelay(t, redistest.Start(t).Address())
		server := m.start(t, "PULSE_KV_URL="+relay.url())
		for key, fault := range map[string]delivery{"cut": cut, "garbled": garble, "silent": swallow} {
			relay.set(fault)
			expect(t, server.post("/insert/"+key, ""), "200 unknown")
			relay.set(deliver)
			expect(t, server.get("/kv/"+key), "200 1")
		}
	})
}

func TestServersFollowARedisFailover(t *testing.T) {
	forEachMode(t, func(t *testing.T, m mode) {
		primary := redistest.Start(t)
		host, port, _ := strings.Cut(primary.Address(), ":")
		relay := startRelay(t, redistest.Start(t, "--replicaof", host, port).Address())
		server := m.start(t, "PULSE_KV_URL="+relay.url())
		relay.target.Store(primary.Address())
		expect(t, server.post("/insert/a", ""), "503 PULSE_STORE_UNAVAILABLE")
		expect(t, server.post("/insert/a", ""), "200 stored")
	})
}
