package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

var (
	foreign = vocabulary{"größe", "café", "чайник", "ελαφρύ", "やかん", "주전자", "茶壶", "smörgås", "🫖", "élégant", "и", "niño"}
	escaped = vocabulary{`"quoted"`, `C:\temp\new`, "line\n", "\tindented", `{"a":1}`, "<b>", `\"`, "it's", "end\r\n", "plain"}
)

// deployedApps are apps of the kinds that people deploy, with inputs of many shapes.
func deployedApps() []*app {
	shelf := func(query string) request { return get("/shelves/"+query, "Cookie: theme=dark; visitor=Ada") }
	return []*app{
		{name: "gateway", servers: frameworks, workloads: []workload{
			single("gateway-small", gatewayCall(0, 1)),
			single("gateway-headers-query", gatewayCall(40, 40)),
		}},
		{name: "bff", servers: frameworks, workloads: []workload{
			single("bff-small", get("/home/small")),
			single("bff-non-ascii", get("/home/foreign")),
			single("bff-floats", get("/home/floats")),
		}},
		{name: "crud", schemas: true, servers: frameworks, workloads: []workload{
			lifeCycles("crud-small", smallRecords()),
			lifeCycles("crud-escapes", object{"articles": article()}),
			lifeCycles("crud-nested", object{"threads": object{"name": "Release plan", "comments": times(4, func(n int) object { return comment(n, 40) })}}),
		}},
		{name: "webhook", servers: frameworks, workloads: []workload{
			single("webhook-small", push(2)),
			single("webhook-large", push(200)),
		}},
		{name: "page", servers: frameworks, workloads: []workload{
			single("page-small", shelf("en")),
			single("page-non-ascii", shelf("ja?limit=200")),
			single("page-escapes", shelf("code?limit=50")),
		}},
	}
}

func sign(text []byte) []byte {
	mac := hmac.New(sha256.New, []byte(signingKey))
	mac.Write(text)
	return mac.Sum(nil)
}

func gatewayCall(extraHeaders, parameters int) request {
	base := base64.RawURLEncoding.EncodeToString
	claims := object{"sub": "user-123", "scope": "stats:read users:read", "exp": time.Now().Add(24 * time.Hour).Unix()}
	token := base(encode(object{"alg": "HS256", "typ": "JWT"})) + "." + base(encode(claims))
	headers := []string{"Authorization: Bearer " + token + "." + base(sign([]byte(token))), "Accept: application/json", "X-Request-Id: 5f0c2a"}
	for n := range extraHeaders {
		headers = append(headers, fmt.Sprintf("%s-%d: %s", []string{"X-App-Flag", "Sec-Hint", "X-Edge"}[n%3], n*7%41, plain.text(n, 6)))
	}
	query := times(parameters, func(n int) string {
		return fmt.Sprintf("%s%d=%s", []string{"filter", "q", "utm_term"}[n%3], n, url.QueryEscape(foreign.text(n, 2)))
	})
	return get("/api/users/123?"+strings.Join(query, "&"), headers...)
}

// shopDocuments adds the three documents that the backend-for-frontend merges.
func shopDocuments(documents map[string][]byte, shop string, products, warehouses int, words vocabulary) {
	position := func(n int) []float64 { return []float64{90 * math.Sin(float64(n)), 180 * math.Cos(float64(3*n))} }
	documents["/"+shop+"/account"] = encode(object{"name": words.text(0, 2), "email": "ada@example.com", "position": position(1)})
	documents["/"+shop+"/purchases"] = encode(times(products/3, func(n int) object {
		return object{
			"id":       fmt.Sprintf("ord_%d", n),
			"placedAt": time.Unix(int64(1.7e9+n*7919%1009*86400), 0).UTC().Format(time.RFC3339),
			"lines":    times(2, func(line int) object { return object{"sku": sku(n + line), "quantity": line + 1} }),
		}
	}))
	documents["/"+shop+"/products"] = encode(times(products, func(n int) object {
		p := product(n, words)
		if warehouses > 0 {
			p["warehouses"] = times(warehouses, func(w int) []float64 { return position(n*warehouses + w) })
		}
		return p
	}))
}

// lifeCycles writes, reads and changes a record of each kind.
func lifeCycles(name string, records object) workload {
	w := workload{name: name}
	for _, kind := range slices.Sorted(maps.Keys(records)) {
		path := "/" + kind + "/first"
		write := send(http.MethodPut, path, encode(records[kind]))
		w.setUp = append(w.setUp, write)
		w.requests = append(w.requests, write, get(path), send(http.MethodPatch, path, encode(object{"name": "Renamed"})))
	}
	return w
}

func smallRecords() object {
	return object{
		"users":    object{"name": "Ada", "role": "admin", "age": 36},
		"teams":    object{"name": "Engines", "members": []string{"ada", "charles"}},
		"projects": object{"name": "Mill", "team": "engines", "archived": false},
		"tasks":    object{"name": "Cut the gears", "state": "open", "assignee": nil, "labels": []string{"brass"}},
		"labels":   object{"name": "Brass", "colour": "#b5a642"},
		"articles": object{"name": "Notes", "sections": []object{{"heading": "One", "body": plain.text(1, 20)}}},
		"threads":  object{"name": "Cards", "comments": []object{comment(1, 2)}},
		"tracks":   object{"name": "Walk", "points": []object{{"lat": 59.8586, "lon": 17.6389, "elevation": 15.5}}},
		"invoices": object{"name": "March", "payment": object{"kind": "transfer", "days": 30}},
		"hooks":    object{"name": "Chat", "url": "https://chat.example.com/in", "headers": object{"x-team": "engines"}},
	}
}

func article() object {
	return object{"name": "Quoting in shells", "sections": times(20, func(n int) object {
		return object{"heading": escaped.text(n, 3), "body": escaped.text(n, 100)}
	})}
}

func comment(seed, depth int) object {
	replies := times(min(depth-1, 1), func(int) object { return comment(seed+1, depth-1) })
	return object{"author": plain.text(seed, 1), "text": plain.text(seed, 6), "replies": replies}
}

func push(commits int) request {
	body := encode(object{"ref": "refs/heads/main", "repository": object{"name": "mill", "private": true}, "commits": times(commits, func(n int) object {
		return object{
			"id":       fmt.Sprintf("%.20x", sign([]byte{byte(n)})),
			"message":  fmt.Sprintf("%s\n\n%s\n\nCloses MILL-%d", plain.text(n, 6), plain.text(n, 30), n/2),
			"author":   object{"name": foreign.text(n%7, 2), "email": fmt.Sprintf("Dev%d@example.com", n%7)},
			"modified": times(3, func(file int) string { return fmt.Sprintf("src/%s/part%d.ts", plain.text(n+file, 1), file) }),
		}
	})})
	return post("/webhook", body, fmt.Sprintf("X-Signature: %x", sign(body)))
}
