package node_test

import (
	"bytes"
	"compress/gzip"
	"encoding/pem"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"pulse/internal/project"
	"pulse/internal/provider/node"
)

func script(t *testing.T, p *project.Project) string {
	return filepath.Join(build(t, p), node.ServerFile)
}

func TestBindingsComeFromTheEnvironment(t *testing.T) {
	inBothTargets(t, `app.get('/', async (ctx) => ctx.json([await ctx.config.get('REGION'), await ctx.secret.get('EXTRA', { optional: true }), new Date(0).getHours()]))
app.get('/leak', async (ctx) => {
  throw new Error('rejected ' + (await ctx.secret.get('TOKEN')))
})`, func(t *testing.T, p *project.Project) {
		server, token := script(t, p), filepath.Join(t.TempDir(), "token")
		refusesToStart(t, server, "TOKEN", "TOKEN=")
		refusesToStart(t, server, "TOKEN_FILE", "TOKEN_FILE="+token)
		refusesToStart(t, server, "PORT", "TOKEN=a", "PORT=http")
		must(t, os.WriteFile(token, []byte("\xFF\xFEa\x00"), 0o600))
		refusesToStart(t, server, "utf-8", "TOKEN_FILE="+token)
		must(t, os.WriteFile(token, []byte("from-a-file\r\n"), 0o600))
		s := serve(t, server, "REGION=nörd", "TOKEN_FILE="+token)
		refusesToStart(t, server, "EADDRINUSE", "TOKEN=a", "PORT="+s.url[strings.LastIndex(s.url, ":")+1:])
		s.expect("/", `200 ["nörd",null,0]`)
		s.expect("/leak?private", "500 Internal Server Error")
		if line := s.logged("failed"); !strings.HasPrefix(line, "error: GET /leak failed with 500: Error: rejected <redacted> (at src/index.ts:5") {
			t.Errorf("logged %q", line)
		}
	})
}

const kvRoutes = `app.get('/', async (ctx) => {
  const notes = ctx.kv<number>('nötes')
  for (const key of ['k😀', 'k\uffff', 'ka', 'other']) await notes.put(key, 1, { ttlSeconds: 60 })
  const read = await notes.getVersioned('ka')
  const generation = read.status === 'found' ? read.generation : ''
  const writes = [await notes.compareAndSwap('ka', generation, 2), await notes.compareAndSwap('ka', generation, 3), await notes.compareAndSwap('ka', 'always', 4), await notes.insertIfAbsent('ka', 5)]
  const first = await notes.list({ prefix: 'k', limit: 2 })
  await notes.delete('other')
  return ctx.json([writes.map((write) => write.status), await notes.get('ka'), first.keys.length, await notes.list({ cursor: first.cursor })])
})
app.get('/read/:key', async (ctx) => ctx.json(await ctx.kv('nötes').get(ctx.param('key'))))`

const kvAnswer = `200 [["stored","conflict","conflict","conflict"],2,2,{"keys":["k😀"]}]`

func TestKVInMemory(t *testing.T) {
	inBothTargets(t, kvRoutes, func(t *testing.T, p *project.Project) {
		server := script(t, p)
		refusesToStart(t, server, "PULSE_KV_URL")
		refusesToStart(t, server, "PULSE_KV_URL", "PULSE_KV_URL=file:kv.db")
		serve(t, server, "PULSE_KV_URL=memory:").expect("/", kvAnswer)
	})
}

func TestListingKeepsUpWithWritesInMemory(t *testing.T) {
	s := serve(t, script(t, newProject(t, "javascript", `app.get('/', async (ctx) => {
  const model = new Set<string>()
  for (let step = 1, seed = 1; step <= 6000; step++) {
    seed = (seed * 48271) % 2147483647
    const key = String(seed % (step < 3000 ? 100 : 3000))
    if (seed % 7 < 3) model.delete(key), await ctx.kv.delete(key)
    else model.add(key), await ctx.kv.put(key, 1)
    if (step % (step < 3000 ? 5 : 3000) > 0) continue
    if (String((await ctx.kv.list()).keys) !== String([...model].sort().slice(0, 1000))) return ctx.json(step)
  }
  return ctx.text('agrees')
})`, nil)), "PULSE_KV_URL=memory:")
	s.expect("/", "200 agrees")
}

func TestTheListenerMountsInAnotherServer(t *testing.T) {
	inBothTargets(t, `app.get('/', async (ctx) => ctx.text('é', { headers: [['set-cookie', 'a=1'], ['set-cookie', 'b=2'], ['x-own', 'é']] }))`, func(t *testing.T, p *project.Project) {
		folder := build(t, p)
		must(t, os.CopyFS(folder, os.DirFS("testdata")))
		response, err := http.Get(serve(t, filepath.Join(folder, "mount.cjs")).url)
		must(t, err)
		defer func() { _ = response.Body.Close() }()
		if got := fmt.Sprint(response.Header["Set-Cookie"], response.Header["X-Outer"], response.Header["X-Own"]); got != "[a=1 b=2] [1] [\xe9]" {
			t.Errorf("got %q", got)
		}
	})
}

const fetchRoutes = `app.all('/pass', async (ctx) => ctx.fetch(ctx.req.query('url') ?? '', { method: 'POST', body: ctx.req.body() }))
app.get('/read', async (ctx) => ctx.text(await ctx.fetch(ctx.req.query('url') ?? '', { timeoutMs: Number(ctx.req.query('ms') ?? 9000) }).text()))`

func to(origin *httptest.Server, path string) string {
	return "?url=" + url.QueryEscape(origin.URL+path)
}

func faultyOrigin(w http.ResponseWriter, r *http.Request) {
	control := http.NewResponseController(w)
	switch r.URL.Path {
	case "/echo":
		_ = control.EnableFullDuplex()
		_, _ = io.Copy(w, r.Body)
	case "/gzip":
		w.Header().Set("content-encoding", "gzip")
		packer := gzip.NewWriter(w)
		_, _ = packer.Write(make([]byte, 2<<20))
		_ = packer.Close()
	case "/half", "/stall":
		_, _ = w.Write([]byte("half"))
		if _ = control.Flush(); r.URL.Path == "/stall" {
			<-r.Context().Done()
		}
		panic(http.ErrAbortHandler)
	default:
		_, _ = w.Write([]byte("fine"))
	}
}

func TestFetchesSurviveFaultyOrigins(t *testing.T) {
	inBothTargets(t, fetchRoutes, func(t *testing.T, p *project.Project) {
		var connections atomic.Int32
		origin := httptest.NewUnstartedServer(http.HandlerFunc(faultyOrigin))
		origin.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			if state == http.StateNew {
				connections.Add(1)
			}
		}
		origin.Start()
		t.Cleanup(origin.Close)
		s := serve(t, script(t, p))
		for range 5 {
			s.expect("/read"+to(origin, "/"), "200 fine")
		}
		if connections.Load() != 1 {
			t.Errorf("five fetches in a row took %d connections", connections.Load())
		}
		origin.CloseClientConnections()
		s.expect("/read"+to(origin, "/"), "200 fine")
		s.expect("/read"+to(origin, "/half"), `502 {"error":{"code":"PULSE_FETCH_NETWORK"`)
		if line := s.logged("PULSE_FETCH_NETWORK"); !strings.Contains(line, "(at src/index.ts:4") {
			t.Errorf("logged %q", line)
		}
		s.expect("/read"+to(origin, "/gzip"), `502 {"error":{"code":"PULSE_BODY_TOO_LARGE"`)
		s.expect("/read"+to(origin, "/stall")+"&ms=100", `504 {"error":{"code":"PULSE_FETCH_TIMEOUT"`)
		s.expect("/read"+to(origin, "/stall"), `504 {"error":{"code":"PULSE_CONTINUATION_EXPIRED"`)
		if got := s.send("GET", "/pass"+to(origin, "/half"), nil); strings.HasPrefix(got, "200") {
			t.Errorf("half a body passed as whole: %q", got)
		}
		large := strings.Repeat("0123456789", 1<<20)
		if got := s.send("POST", "/pass"+to(origin, "/echo"), io.MultiReader(strings.NewReader(large))); got != "200 "+large {
			t.Errorf("streamed %d bytes: %.80q", len(got), got)
		}
	})
}

func TestFetchesCheckCertificates(t *testing.T) {
	origin := httptest.NewTLSServer(http.HandlerFunc(faultyOrigin))
	t.Cleanup(origin.Close)
	roots := filepath.Join(t.TempDir(), "roots.pem")
	must(t, os.WriteFile(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: origin.Certificate().Raw}), 0o600))
	server := script(t, newProject(t, "native", fetchRoutes, nil))
	serve(t, server).expect("/read"+to(origin, "/"), "502")
	serve(t, server, "NODE_EXTRA_CA_CERTS="+roots).expect("/read"+to(origin, "/"), "200 fine")
}

func TestSIGTERMFinishesRequestsInFlight(t *testing.T) {
	inBothTargets(t, fetchRoutes, func(t *testing.T, p *project.Project) {
		s := serve(t, script(t, p))
		origin := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_ = s.command.Process.Signal(syscall.SIGTERM)
			// The answer waits until the server has stopped listening.
			for range 1000 {
				conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
				if err != nil {
					break
				}
				_ = conn.Close()
				time.Sleep(5 * time.Millisecond)
			}
			_, _ = w.Write([]byte("late"))
		}))
		defer origin.Close()
		s.expect("/read"+to(origin, "/"), "200 late")
		if err := s.command.Wait(); err != nil {
			t.Error(err)
		}
	})
}

func TestRequestsPastTheBoundGetA503(t *testing.T) {
	p := newProject(t, "javascript", `let held = 0
app.get('/hold', async (ctx) => {
  if (++held === 10_000) ctx.log.info('full')
  return ctx.json(await new Promise(() => {}))
})
app.get('/late', async (ctx) => {
  const late = ctx.req.query('url') ?? ''
  const fetchTwice = async () => ctx.log.info('fetched late ' + (await ctx.fetch(late)).ok + (await ctx.fetch(late)).ok)
  fetchTwice()
  return ctx.text('early')
})`, nil)
	p.Profile.Limits.DurationMs = 120_000
	s := serve(t, script(t, p))
	// A fetch that starts after its request has left must not upset the count.
	origin := httptest.NewServer(http.HandlerFunc(faultyOrigin))
	defer origin.Close()
	s.expect("/late"+to(origin, "/"), "200 early")
	s.logged("fetched late")
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	must(t, err)
	defer func() { _ = conn.Close() }()
	_, err = io.WriteString(conn, strings.Repeat("GET /hold HTTP/1.1\r\nhost: a\r\n\r\n", 10_000))
	must(t, err)
	s.logged("full")
	s.expect("/", `503 {"error":{"code":"PULSE_OVERLOADED"`)
}

func TestBuildsAreTheSameInAnyFolderAndHoldNoDevData(t *testing.T) {
	inBothTargets(t, kvRoutes, func(t *testing.T, p *project.Project) {
		first, second := os.DirFS(build(t, p)), os.DirFS(build(t, newProject(t, string(p.Profile.Target), kvRoutes, nil)))
		names, _ := fs.Glob(first, "*")
		for _, name := range names {
			data, _ := fs.ReadFile(first, name)
			if again, _ := fs.ReadFile(second, name); !bytes.Equal(data, again) {
				t.Errorf("%s differs", name)
			}
			for _, private := range []string{"only-for-dev", "my äpp", "PULSE_BRIDGE"} {
				if bytes.Contains(data, []byte(private)) {
					t.Errorf("%s holds %q", name, private)
				}
			}
		}
		if modules, _ := fs.Glob(first, "*.wasm"); (len(modules) == 0) != (p.Profile.Target == project.TargetJavaScript) {
			t.Errorf("the build is %v", names)
		}
	})
}

func TestPackagesAndPromisesOnTheJavaScriptTarget(t *testing.T) {
	s := serve(t, script(t, newProject(t, "javascript", `import { shout, fail } from 'loud'
import { basename } from 'node:path'
app.get('/', async (ctx) => ctx.json(await Promise.all([shout(basename('/a/b'))])))
app.get('/fail', async (ctx) => ctx.json(fail()))
app.get('/effect', async (ctx) => {
  const early = ctx.fetch(ctx.req.path).text()
  ctx.fetch(ctx.req.path)
  return ctx.text(await early.catch((error) => error.code))
})
app.get('/chained', async (ctx) => ctx.text(await ctx.fetch('not a URL').catch((error) => error.code)))
app.get('/never', async (ctx) => ctx.json(await new Promise(() => {})))`, map[string]string{
		"node_modules/loud/index.js": "exports.shout = async (text) => require('util').format('%s!', text)\nexports.fail = () => { throw new RangeError('no') }",
	})))
	s.expect("/", `200 ["b!"]`)
	s.expect("/effect", "200 PULSE_FETCH_URL_INVALID")
	s.expect("/chained", "200 PULSE_FETCH_URL_INVALID")
	s.expect("/fail", "500")
	if line := s.logged("error:"); !strings.HasSuffix(line, "RangeError: no (at src/index.ts:6:42)") {
		t.Errorf("logged %q", line)
	}
	s.expect("/never", `504 {"error":{"code":"PULSE_CONTINUATION_EXPIRED"`)
}

func TestTheAppIsBundledWhateverItsPackageSaysOfSideEffects(t *testing.T) {
	s := serve(t, script(t, newProject(t, "javascript", `import { names } from './names.js'
import './plugin.js'
app.get('/', async (ctx) => ctx.json(names))`, map[string]string{
		"package.json":  `{ "sideEffects": false }`,
		"src/names.ts":  "export const names = []",
		"src/plugin.ts": "import { names } from './names.js'\nnames.push('plugin')",
	})))
	s.expect("/", `200 ["plugin"]`)
}
