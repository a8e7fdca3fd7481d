// Package openapi describes an application in OpenAPI 3.1, from what its plan says that each route reads and answers.
package openapi

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"pulse/internal/plan"
)

// anyMethods are the methods listed for a route that takes every method.
var anyMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE"}

// wildcardName names the parameter that stands for a trailing `*`, which OpenAPI has no form for.
const wildcardName = "rest"

// route is the entries that share a method and, but for the names of its parameters, a path.
type route struct {
	method string
	path   *template
	// handlers has the indexes of its entries, in order.
	handlers []int
}

// template is a path in OpenAPI's spelling.
type template struct {
	text       string
	segments   []string
	parameters []string
}

// Document gives the description as indented JSON.
func Document(p *plan.Plan, title string) []byte {
	document := newObject().set("openapi", "3.1.0")
	document.child("info").set("title", title).set("version", "0.0.0")
	paths, schemas, ids := document.child("paths"), newComponents(p.Schemas), names{}
	var scoped []int
	for i, entry := range p.Entries {
		if entry.Kind != plan.Route {
			scoped = append(scoped, i)
		}
	}
	for _, r := range routesOf(p.Entries) {
		operation := describeOperation(r, r.involved(p.Entries, scoped), schemas, ids.claim(r.name()))
		paths.child(r.path.text).set(strings.ToLower(r.method), operation)
	}
	if len(schemas.schemas.keys) > 0 {
		document.child("components").set("schemas", schemas.schemas)
	}
	text, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		panic(err) // A plan holds only what JSON can.
	}
	return append(text, '\n')
}

func segmentsOf(path string) []string {
	if path == "/" {
		return nil
	}
	return strings.Split(path, "/")[1:]
}

func isVariable(segment string) bool { return segment == "*" || strings.HasPrefix(segment, ":") }

// newTemplate also gives the path without its parameters' names, by which OpenAPI tells paths apart.
func newTemplate(path string) (t *template, outline string) {
	t = &template{segments: segmentsOf(path)}
	var spelled, outlined []string
	taken := names{}
	for _, segment := range t.segments {
		if !isVariable(segment) {
			spelled, outlined = append(spelled, url.PathEscape(segment)), append(outlined, url.PathEscape(segment))
			continue
		}
		name := wildcardName
		if segment != "*" {
			name = segment[len(":"):]
		}
		name = taken.claim(name)
		t.parameters, spelled, outlined = append(t.parameters, name), append(spelled, "{"+name+"}"), append(outlined, "{}")
	}
	t.text = "/" + strings.Join(spelled, "/")
	return t, strings.Join(outlined, "/")
}

func routesOf(entries []plan.Entry) []*route {
	var routes []*route
	templates, byKey := map[string]*template{}, map[[2]string]*route{}
	for i, entry := range entries {
		if entry.Kind != plan.Route {
			continue
		}
		path, outline := newTemplate(entry.Path)
		if templates[outline] == nil {
			templates[outline] = path
		}
		methods := []string{entry.Method}
		if entry.Method == plan.AnyMethod {
			methods = anyMethods
		}
		for _, method := range methods {
			key := [2]string{method, outline}
			if byKey[key] == nil {
				byKey[key] = &route{method: method, path: templates[outline]}
				routes = append(routes, byKey[key])
			}
			byKey[key].handlers = append(byKey[key].handlers, i)
		}
	}
	return routes
}

// involved lists a route's handlers, the middleware that runs before them and the error handlers that come after.
func (r *route) involved(entries []plan.Entry, scoped []int) []plan.Entry {
	indexes := slices.Clone(r.handlers)
	for _, i := range scoped {
		inTurn := i < r.handlers[len(r.handlers)-1]
		if entries[i].Kind == plan.ErrorHandler {
			inTurn = i > r.handlers[0]
		}
		if inTurn && covers(segmentsOf(entries[i].Path), r.path.segments) {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)
	involved := make([]plan.Entry, len(indexes))
	for at, i := range indexes {
		involved[at] = entries[i]
	}
	return involved
}

func covers(scope, path []string) bool {
	return len(scope) <= len(path) && slices.EqualFunc(scope, path[:len(scope)], func(a, b string) bool { return a == b || isVariable(a) })
}

// name is the operation's id, such as getUsersById.
func (r *route) name() string {
	var name strings.Builder
	name.WriteString(strings.ToLower(r.method))
	for _, segment := range r.path.segments {
		if strings.HasPrefix(segment, ":") {
			name.WriteString("By")
		}
		for word := range strings.FieldsFuncSeq(segment, func(r rune) bool { return !isAlphanumeric(r) }) {
			name.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return name.String()
}
