// Package server runs an app until it is stopped: `pulse dev`, which reloads it, and `pulse serve`.
package server

import (
	"encoding/json"
	"io"
	"net"
	"strconv"
	"sync"
	"time"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/terminal"
)

// Events writes what a running server reports: as lines for people, or as one JSON object a line.
// Its methods may be called from many goroutines.
type Events struct {
	mutex sync.Mutex
	json  *json.Encoder
	text  *terminal.Printer
}

// NewEvents returns Events that write to out.
func NewEvents(out io.Writer, asJSON bool) *Events {
	if !asJSON {
		return &Events{text: terminal.New(out)}
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return &Events{json: encoder}
}

type fields map[string]any

func (e *Events) emit(event string, data fields, print func(*terminal.Printer)) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.json == nil {
		print(e.text)
		return
	}
	data["event"] = event
	_ = e.json.Encode(data) // a failing sink never fails a request
}

// Fatal reports the failure that ends the command, as a last line of JSON.
func (e *Events) Fatal(failure *diag.Error) {
	event := "error"
	if failure.Exit() == diag.ExitCompile {
		event = "compile-error"
	}
	e.emit(event, fields{"status": "error", "error": failure}, func(out *terminal.Printer) { out.Error(failure) })
}

func (e *Events) compiled(profile *project.Profile, warnings diag.List, took time.Duration) {
	data := fields{"profile": profile.Name, "provider": profile.Host, "target": profile.Target, "durationMs": milliseconds(took), "warnings": warnings.Sorted()}
	e.emit("compiled", data, func(out *terminal.Printer) {
		out.Diagnostics(warnings)
		out.Line(terminal.Green.Of("Compiled "), profile.Name, " (", profile.Host, ", ", profile.Target, ") in ", terminal.Elapsed(took))
	})
}

func (e *Events) compileError(failure *diag.Error, serving bool) {
	e.emit("compile-error", fields{"status": "error", "error": failure}, func(out *terminal.Printer) {
		out.Error(failure)
		if serving {
			out.Line(terminal.Dim.Of("Still serving the last good build."))
		} else {
			out.Line(terminal.Dim.Of("Waiting for a change."))
		}
	})
}

func (e *Events) ready(address net.Addr) {
	url := "http://" + address.String()
	e.emit("ready", fields{"url": url}, func(out *terminal.Printer) { out.Line(terminal.Green.Of("Ready "), "at ", terminal.Cyan.Of(url)) })
}

// reloaded has no line for people: the one that says "Compiled" tells them.
func (e *Events) reloaded() { e.emit("reloaded", fields{}, func(*terminal.Printer) {}) }

func (e *Events) log(level project.Level, message string) {
	e.emit("log", fields{"level": level.String(), "message": message}, func(out *terminal.Printer) {
		style := terminal.Dim
		switch level {
		case project.LevelError:
			style = terminal.Red
		case project.LevelWarn:
			style = terminal.Yellow
		}
		out.Line(style.Of(level.String()+": "), message)
	})
}

func (e *Events) requestError(failure host.Failure) {
	data := fields{"method": failure.Method, "path": failure.Path, "status": failure.Status, "error": failure}
	e.emit("request-error", data, func(out *terminal.Printer) {
		out.Line(statusStyle(failure.Status).Of(failure.Method+" "+failure.Path+" failed: "), failure.Describe())
	})
}

func (e *Events) request(trace host.Trace) {
	effects := []fields{}
	line := []any{
		terminal.Bold.Of(trace.Method), " ", trace.Target, " ", statusStyle(trace.Status).Of(strconv.Itoa(trace.Status)), " ", terminal.Elapsed(trace.Duration),
	}
	const effectsShown = 8
	for i, effect := range trace.Effects {
		effects = append(effects, fields{
			"kind": effect.Kind, "subject": effect.Subject, "outcome": effect.Outcome,
			"startMs": milliseconds(effect.Start), "durationMs": milliseconds(effect.Duration),
		})
		if i < effectsShown {
			line = append(line, terminal.Dim.Of(" · "), terminal.Cyan.Of(effect.Kind), terminal.Dim.Of(spaced(effect.Subject)+spaced(effect.Outcome)+" "+terminal.Elapsed(effect.Duration)))
		}
	}
	if hidden := len(effects) - effectsShown; hidden > 0 {
		line = append(line, terminal.Dim.Of(" · and "+terminal.Count(hidden, "more effect")))
	}
	data := fields{"method": trace.Method, "path": trace.Target, "status": trace.Status, "durationMs": milliseconds(trace.Duration), "effects": effects}
	e.emit("request", data, func(out *terminal.Printer) { out.Line(line...) })
}

func spaced(text string) string {
	if text == "" {
		return ""
	}
	return " " + text
}

func statusStyle(status int) terminal.Style {
	switch {
	case status >= 500:
		return terminal.Red
	case status >= 400:
		return terminal.Yellow
	}
	return terminal.Green
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
