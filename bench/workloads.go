package main

import (
	"fmt"
	"net/http"
	"slices"
)

// app is a folder of bench/apps, with pulse.ts and hono.ts in it.
type app struct {
	name string
	// schemas and harness say that it has a file of that name too.
	schemas, harness bool
	// repeats is how often a line that holds _N_ is repeated.
	repeats int
	// profile holds settings for each Pulse profile.
	profile   object
	files     map[string][]byte
	env       []string
	servers   []string
	workloads []workload
}

// workload is a list of requests that are sent in turn.
type workload struct {
	name     string
	requests []request
	// setUp is sent once, first.
	setUp []request
}

// frameworks are the servers that can run any app.
var frameworks = []string{pulseServe, nodeNative, nodeJavaScript, honoNode, honoBun, fastlyNative, honoFastly}

func single(name string, q request) workload { return workload{name: name, requests: []request{q}} }

func post(path string, body []byte, headers ...string) request {
	return send(http.MethodPost, path, body, headers...)
}

func route(n int) request {
	return get(fmt.Sprintf("/api/k%d/42", n), "X-Tenant: acme", "X-Request-Id: 5f0c2a")
}

// basicApps each do one thing.
func basicApps() []*app {
	notes := func(method string, body []byte) []request {
		return times(16, func(n int) request { return send(method, fmt.Sprintf("/notes/n%d", n), body) })
	}
	reads, writes := notes(http.MethodGet, nil), notes(http.MethodPut, encode(product(7, plain)))
	return []*app{
		{name: "hello", servers: slices.Concat(frameworks, []string{bareFasthttp, bareNode, bareFastly}), workloads: []workload{single("hello", get("/"))}},
		{name: "routes", repeats: 100, servers: frameworks, workloads: []workload{{name: "routes", requests: times(100, route)}}},
		{name: "fetches", servers: frameworks, workloads: []workload{single("fetches", get("/user-summary-parallel"))}},
		{name: "catalogue", servers: frameworks, workloads: []workload{single("json-60kb", post("/catalogue", catalogue()))}},
		{name: "validated", schemas: true, servers: frameworks, workloads: []workload{
			single("validated-1kb", post("/orders", order())),
			single("validated-60kb", post("/listing", catalogue())),
		}},
		{name: "kv", servers: frameworks, workloads: []workload{{"kv-read", reads, writes}, {"kv-write", writes, nil}}},
		{name: "kv", env: []string{"PULSE_KV_URL=file:kv.db"}, servers: []string{pulseServe}, workloads: []workload{
			{"kv-read-file", reads, writes}, {"kv-write-file", writes, nil},
		}},
		{
			name:      "assets",
			profile:   object{"assets": object{"site": object{"dir": "public"}}},
			files:     map[string][]byte{"public/icon.png": noise(10e3), "public/photo.png": noise(5e6)},
			servers:   []string{pulseServe, nodeNative, nodeJavaScript, honoNode, honoBun, fastlyNative},
			workloads: []workload{single("asset-10kb", get("/icon.png")), single("asset-5mb", get("/photo.png"))},
		},
	}
}
