package engine

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pulse/internal/host"
	"pulse/internal/project"
)

// crowded is an app whose requests all share instances, with an origin that answers once its gate is open.
type crowded struct {
	*App
	t       *testing.T
	onLog   func()
	arrived atomic.Int32
	gate    chan struct{}
	replies sync.WaitGroup
}

func startCrowded(t *testing.T, module []byte) *crowded {
	app, err := Start(t.Context(), module, Options{})
	if err != nil {
		t.Fatal(err)
	}
	app.pool.wanted = 1
	t.Cleanup(func() {
		if err := app.Close(); err != nil || app.budget.used.Load() != 0 || len(app.pool.instances) > 0 {
			t.Errorf("closing left %d bytes in %d instances: %v", app.budget.used.Load(), len(app.pool.instances), err)
		}
	})
	return &crowded{App: app, t: t, gate: make(chan struct{})}
}

func (c *crowded) Fetch(*host.FetchRequest) (*host.FetchResponse, error) {
	c.arrived.Add(1)
	<-c.gate
	return &host.FetchResponse{Status: 200, Length: -1, Body: host.ReadyBody(strings.NewReader("fetched"))}, nil
}

func (c *crowded) Serve(x *host.Exchange) {
	x.Env.Events.Log = func(project.Level, string) { c.onLog() }
	c.App.Serve(x)
}

func (c *crowded) expect(path, want string) {
	result, err := host.Send(c, host.Environment{Fetcher: c, Limits: host.LimitsOf(project.DefaultProfile().Limits)}, host.Request{URL: path})
	if err != nil || !strings.Contains(string(result.Body), want) {
		c.t.Errorf("%s gave %+v, %v; want %q", path, result, err, want)
	}
}

// suspend sends requests that wait at the gate.
func (c *crowded) suspend(count int32) {
	for n := range count {
		c.replies.Go(func() { c.expect(fmt.Sprint("/wait/", n), fmt.Sprintf("%d,%[1]d,%[1]d,fetched", n)) })
	}
	for c.arrived.Load() < count && !c.t.Failed() {
		time.Sleep(time.Millisecond)
	}
}

func TestATrapThatIsNoLimitReplacesItsInstance(t *testing.T) {
	app := startCrowded(t, link(t, true))
	app.suspend(20)
	for range 3 {
		app.expect("/warn", "logged")
		app.expect("/error", "PULSE_INTERNAL")
	}
	app.expect("/warn", "logged")
	close(app.gate)
	app.replies.Wait()
	if left := len(app.pool.instances); left != 1 {
		t.Errorf("%d instances are left", left)
	}
}

func TestSuspendedRequestsDoNotWaitForAComputation(t *testing.T) {
	const computations = 4
	app := startCrowded(t, link(t, false))
	app.suspend(50)
	// The computations are slow until the suspended requests have all been answered.
	answered, openGate := make(chan struct{}), sync.OnceFunc(func() { close(app.gate) })
	app.onLog = func() {
		openGate()
		select {
		case <-answered:
		case <-time.After(25 * time.Millisecond):
		}
	}
	var computing sync.WaitGroup
	var computed atomic.Int32
	for n := range computations {
		computing.Go(func() {
			app.expect(fmt.Sprint("/compute/", n), fmt.Sprintf("%d.100000 200 fetched", n))
			computed.Add(1)
		})
	}
	app.replies.Wait()
	if computed.Load() > 0 {
		t.Error("the suspended requests waited for a computation")
	}
	close(answered)
	computing.Wait()
	app.expect("/wait/1", "1,1,1,fetched")
}
