package inspect

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"maps"
	"slices"
	"strings"

	"pulse/internal/plan"
	"pulse/internal/terminal"
	"pulse/internal/wasm"
)

//go:embed page.html
var pageTemplate string

// path is a route with all that a request for it can pass through.
type path struct {
	Route flow
	// Before is the middleware registered earlier, and Rescue the error handlers registered later.
	Before, Rescue []flow
}

// share is the part of the module that one package of the runtime, or the app, takes.
type share struct {
	Name    string
	Bytes   int
	Percent float64
	Largest []wasm.Size
}

// Page returns one HTML page that loads nothing else and runs no script.
func (r *Report) Page() ([]byte, error) {
	page, err := template.New("page").Funcs(template.FuncMap{"size": terminal.Size}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{"Project": r.Project, "Facts": r.facts(), "Paths": paths(r.flows()), "Shares": shares(r.module)})
	return out.Bytes(), err
}

func paths(flows []flow) []path {
	var others []int
	for i, f := range flows {
		if f.Kind != plan.Route {
			others = append(others, i)
		}
	}
	var all []path
	for i, route := range flows {
		if route.Kind != plan.Route {
			continue
		}
		p := path{Route: route}
		for _, j := range others {
			switch other := flows[j]; {
			case !covers(other.Path, route.Path):
			case other.Kind == plan.Middleware && j < i:
				p.Before = append(p.Before, other)
			case other.Kind == plan.ErrorHandler && j > i:
				p.Rescue = append(p.Rescue, other)
			}
		}
		all = append(all, p)
	}
	return all
}

func shares(module *wasm.Program) []share {
	if module == nil {
		return nil
	}
	const largestShown = 12
	byName := map[string]share{}
	unclaimed := len(module.Binary)
	for _, size := range module.Sizes() {
		name := ownerOf(size.Symbol)
		s := byName[name]
		s.Name, s.Bytes = name, s.Bytes+size.Bytes
		if len(s.Largest) < largestShown {
			s.Largest = append(s.Largest, size)
		}
		byName[name] = s
		unclaimed -= size.Bytes
	}
	all := slices.SortedFunc(maps.Values(byName), func(a, b share) int { return cmp.Or(b.Bytes-a.Bytes, cmp.Compare(a.Name, b.Name)) })
	if unclaimed > 0 {
		all = append(all, share{Name: "Wasm framing", Bytes: unclaimed})
	}
	for i := range all {
		all[i].Percent = 100 * float64(all[i].Bytes) / float64(len(module.Binary)-min(unclaimed, 0))
	}
	return all
}

// ownerOf gives the package that a symbol is named after. Symbols of any other form hold text.
func ownerOf(symbol string) string {
	owner, _, named := strings.Cut(symbol, ".")
	if !named || strings.Trim(owner, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		return "strings"
	}
	return owner
}
