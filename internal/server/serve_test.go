package server

import (
	"context"
	"io"
	"testing"

	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

func TestAStopDuringTheStartIsNoFailure(t *testing.T) {
	events := NewEvents(io.Discard, false)
	built, err := Build(projecttest.Write(t, map[string]string{
		project.ConfigFile: "export default { local: {} }", "src/index.ts": "export default async (ctx) => ctx.text('')",
	}), "", events)
	if err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := Serve(stopped, built, Address{Port: new(0)}, events); err != nil {
		t.Error(err)
	}
}
