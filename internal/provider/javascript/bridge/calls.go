package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"sync"
	"time"

	"pulse/internal/host"
	"pulse/internal/host/kv"
	"pulse/internal/project"
)

// request is a forwarded request, as the child's calls see it.
type request struct {
	env      *host.Environment
	deadline time.Time

	mu sync.Mutex
	// exchange is nil once the child has answered.
	exchange *host.Exchange
	class    host.BodyClass
}

// report passes something on to the exchange, unless it comes too late.
func (r *request) report(to func(*host.Exchange)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.exchange != nil {
		to(r.exchange)
	}
}

func (r *request) detach() host.BodyClass {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.exchange = nil
	return cmp.Or(r.class, host.Structured)
}

// record adds an effect that began at start to the request's trace.
func (r *request) record(kind, subject, outcome string, start time.Time) {
	took := time.Since(start)
	r.report(func(x *host.Exchange) {
		if x.Tracing() {
			x.Record(host.Effect{Kind: kind, Subject: subject, Outcome: outcome, Start: x.Elapsed() - took, Duration: took})
		}
	})
}

func (a *App) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /{id}/started", func(w http.ResponseWriter, call *http.Request) {
		var message started
		if report, found := a.starts.LoadAndDelete(call.PathValue("id")); found && json.NewDecoder(call.Body).Decode(&message) == nil {
			report.(chan started) <- message
		}
		_, _ = w.Write([]byte("null"))
	})
	for name, handle := range map[string]handler{
		"fetch": (*request).fetch,
		"notes": withJSON((*request).notes),
		"end":   withJSON((*request).end),
		"time":  withJSON((*request).now),
		"kv":    withJSON((*request).kv),
	} {
		mux.HandleFunc("POST /{id}/"+name, func(w http.ResponseWriter, call *http.Request) {
			if r, found := a.requests.Load(call.PathValue("id")); found {
				handle(r.(*request), w, call)
			} else {
				http.Error(w, "the request has ended", http.StatusGone)
			}
		})
	}
	return mux
}

type handler func(*request, http.ResponseWriter, *http.Request)

func withJSON[Message any](answer func(*request, Message) (any, error)) handler {
	return func(r *request, w http.ResponseWriter, call *http.Request) {
		var message Message
		var result any
		err := json.NewDecoder(call.Body).Decode(&message)
		if err == nil {
			result, err = answer(r, message)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_ = json.NewEncoder(w).Encode(result)
	}
}

// note is a log line, or an effect that needed no call.
type note struct {
	Level      project.Level
	Message    string
	Kind, Name string
	Found      bool
}

func (r *request) notes(notes []note) (any, error) {
	for _, n := range notes {
		if n.Kind != "" {
			r.record(n.Kind, n.Name, foundOrNot(n.Found), time.Now())
		} else if log := r.env.Events.Log; log != nil {
			log(n.Level, n.Message)
		}
	}
	return nil, nil
}

func foundOrNot(found bool) string {
	if found {
		return "ok"
	}
	return "not found"
}

type ending struct {
	Failure *host.Failure
	Opaque  bool
}

func (r *request) end(message ending) (any, error) {
	r.report(func(x *host.Exchange) {
		if message.Opaque {
			r.class = host.Opaque
		}
		if message.Failure != nil {
			x.Fail(*message.Failure)
		}
	})
	return nil, nil
}

func (r *request) now(struct{}) (any, error) {
	r.record("time", "", "ok", time.Now())
	return r.env.Now().UnixMilli(), nil
}

type kvCall struct {
	Operation, Store, Key        string
	Value, Condition, Generation string
	TTLSeconds                   int64
	kv.Query
}

func (r *request) kv(call kvCall) (result any, err error) {
	if r.env.KV == nil {
		return nil, host.ErrNoKV
	}
	ctx, start, outcome := context.Background(), time.Now(), "ok"
	switch call.Operation {
	case "get":
		var entry *kv.Entry
		entry, err = r.env.KV.Get(ctx, call.Store, call.Key, nil)
		if outcome = foundOrNot(entry != nil); entry != nil {
			result = map[string]string{"value": string(entry.Value), "generation": strconv.FormatUint(entry.Generation, 10)}
		}
	case "put":
		var stored bool
		stored, err = r.env.KV.Put(ctx, call.Store, call.Key, kv.Write{
			Value: []byte(call.Value), TTL: time.Duration(call.TTLSeconds) * time.Second, Generation: kv.ParseGeneration(call.Generation),
			Condition: map[string]kv.Condition{"absent": kv.IfAbsent, "generation": kv.IfGeneration}[call.Condition],
		})
		if result = "stored"; !stored {
			result, outcome = "conflict", "conflict"
		}
	case "delete":
		err = r.env.KV.Delete(ctx, call.Store, call.Key)
	default:
		var page kv.Page
		page, err = r.env.KV.List(ctx, call.Store, call.Query)
		result = map[string]any{"keys": append([]string{}, page.Keys...), "cursor": page.Cursor}
	}
	if err != nil {
		outcome = err.Error()
	}
	r.record("kv-"+call.Operation, call.Store+"/"+call.Key+call.Prefix, outcome, start)
	return result, err
}
