package compute

import (
	"bytes"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	portable "pulse/internal/abi"
	abi "pulse/internal/guest/fastly"
	"pulse/internal/project"
)

type (
	configStore struct{}
	secretStore struct{}
	secret      string
	logEndpoint struct{}
)

func (s *sandbox) openConfig(a []uint32) {
	require(s.text(a[0], a[1]) == s.service.ConfigStore, abi.BadHandle)
	s.open(a[2], configStore{})
}

func (s *sandbox) getConfig(a []uint32) {
	borrow[configStore](s, a[0])
	s.giveText(s.variable("config", s.exchange.Env.Config, s.text(a[1], a[2])), a[3:])
}

func (s *sandbox) openSecrets(a []uint32) {
	require(s.text(a[0], a[1]) == s.service.SecretStore, abi.None)
	s.open(a[2], secretStore{})
}

func (s *sandbox) getSecret(a []uint32) {
	borrow[secretStore](s, a[0])
	s.open(a[3], secret(s.variable("secret", s.exchange.Env.Secrets, s.text(a[1], a[2]))))
}

func (s *sandbox) variable(kind string, values map[string]string, name string) string {
	value, found := values[name]
	s.record(kind, name, map[bool]string{true: "ok", false: "not found"}[found], s.exchange.Elapsed())
	require(found, abi.None)
	return value
}

func (s *sandbox) openEndpoint(a []uint32) {
	require(s.text(a[0], a[1]) == s.service.LogEndpoint, abi.Invalid)
	s.open(a[2], logEndpoint{})
}

func (s *sandbox) writeEndpoint(a []uint32) {
	borrow[logEndpoint](s, a[0])
	s.log(string(s.bytes(a[1], a[2])))
	s.setWord(a[3], a[2])
}

func (s *sandbox) writeFile(a []uint32) {
	require(a[0] == abi.Stdout, abi.BadHandle)
	before := len(s.stdout)
	for i := range a[2] {
		s.stdout = append(s.stdout, s.textAt(a[1]+8*i)...)
	}
	s.setWord(a[3], uint32(len(s.stdout)-before))
	for end := bytes.IndexByte(s.stdout, '\n'); end >= 0; end = bytes.IndexByte(s.stdout, '\n') {
		s.log(string(s.stdout[:end]))
		s.stdout = s.stdout[end+1:]
	}
}

// log takes a line that starts with the name of its level.
func (s *sandbox) log(line string) {
	for level := project.LevelError; level <= project.LevelDebug; level++ {
		if message, found := strings.CutPrefix(line, level.String()+": "); found {
			s.exchange.Log(level, message)
		}
	}
}

// errOverdue ends a module that is still running well after its request's deadline.
var errOverdue = errors.New("the request took too long")

func (s *sandbox) clock(a []uint32) {
	x := s.exchange
	switch {
	case x == nil:
		s.setLong(a[2], 0)
	case time.Since(x.Deadline()) > grace:
		panic(errOverdue)
	case a[0] == abi.WallClock:
		s.record("time", "", "ok", x.Elapsed())
		s.setLong(a[2], uint64(x.Env.Now().UnixNano()))
	default:
		require(a[0] == abi.MonotonicClock, abi.Invalid)
		s.setLong(a[2], uint64(x.Elapsed()))
	}
}

func (s *sandbox) random(a []uint32) {
	_, _ = rand.Read(s.bytes(a[0], a[1])) // it never fails
	// The hash seed is shorter, and no effect of the app's.
	if a[1] == portable.RandomBytes {
		s.record("random", "", "ok", s.exchange.Elapsed())
	}
}
