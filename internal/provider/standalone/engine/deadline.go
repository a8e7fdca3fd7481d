package engine

import (
	"context"
	"sync"
	"time"
)

// lazyDeadline is context.WithDeadline that starts its timer only when asked. Most reads of a local store never ask,
// and take less time than the timer.
type lazyDeadline struct {
	context.Context
	deadline time.Time

	once   sync.Once
	timed  context.Context
	cancel context.CancelFunc
}

func (d *lazyDeadline) started() context.Context {
	d.once.Do(func() { d.timed, d.cancel = context.WithDeadline(d.Context, d.deadline) })
	return d.timed
}

func (d *lazyDeadline) Deadline() (time.Time, bool) { return d.deadline, true }
func (d *lazyDeadline) Done() <-chan struct{}       { return d.started().Done() }
func (d *lazyDeadline) Err() error                  { return d.started().Err() }

// stop cancels the context, for any goroutine of the store that still holds it.
func (d *lazyDeadline) stop() {
	d.once.Do(func() { d.timed, d.cancel = stopped, func() {} })
	d.cancel()
}

// stopped is a context that has been cancelled.
var stopped = func() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}()
