package typescript

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/tree"
)

const pulseScope = "@pulse-compute/"

var (
	apiSpecifiers = []string{pulseScope + "pulse", pulseScope + "pulse/schema", pulseScope + "runtime"}
	extensions    = []string{".ts", ".mts", ".js", ".mjs", ".json"}
)

// nodeModules are the built-in modules that Node also finds without the node: prefix.
const nodeModules = " assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel" +
	" dns domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline" +
	" repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib "

// request is the specifier of one import or re-export statement.
type request struct {
	tree.At
	from      *module
	specifier string
	// used is false for an import that TypeScript erases.
	used     bool
	followed bool
	// Once followed, a request that names anything has a target or is external.
	target   *module
	external *tree.Import
}

func (w *workspace) findEntry() (string, bool) {
	wanted := w.absolute(w.root, w.options.Entry)
	name, found := w.findModule(wanted)
	if !found {
		w.diagnostics.Errorf(diag.ImportUnresolved, diag.Span{}, "The file %s does not exist.", w.displayPath(wanted)).
			Hint = cmp.Or(w.suggestFile(wanted, w.displayPath(wanted)), "Create it, or correct its path in .pulse/config.ts.")
	}
	return name, found
}

// findModule tries a path as written, as the .ts file behind a .js name, with each extension, and as a folder.
func (w *workspace) findModule(wanted string) (string, bool) {
	var tries []string
	if slices.Contains(extensions, path.Ext(wanted)) {
		tries = append(tries, wanted)
	}
	if extension := path.Ext(wanted); extension == ".js" || extension == ".mjs" {
		tries = append(tries, strings.TrimSuffix(wanted, "js")+"ts")
	}
	for _, stem := range [...]string{wanted, path.Join(wanted, "index")} {
		for _, extension := range extensions {
			tries = append(tries, stem+extension)
		}
	}
	at := slices.IndexFunc(tries, w.fileExists)
	switch {
	case at < 0:
		return "", false
	case strings.HasPrefix(tries[at], embeddedRoot):
		return tries[at], true
	}
	return w.disk.Realpath(tries[at]), true
}

// follow finds what a request names, once.
func (l *loader) follow(r *request) {
	if r.followed {
		return
	}
	r.followed = true
	folder := path.Dir(r.from.path)
	switch first, _, _ := strings.Cut(r.specifier, "/"); {
	case first == "." || first == ".." || first == "":
		wanted := l.absolute(folder, r.specifier)
		if last := path.Base(r.specifier); strings.HasSuffix(r.specifier, "/") || last == "." || last == ".." {
			wanted = path.Join(wanted, "index")
		}
		if !l.followToFile(r, wanted) {
			l.missingFile(r, wanted)
		}
	case strings.HasPrefix(r.specifier, pulseScope) && l.followToPulse(r):
	default:
		places, mapped := l.candidates(r.from.config, r.specifier)
		if strings.HasPrefix(first, "#") {
			if file := l.subpathFile(folder, r.specifier); file != "" {
				places, mapped = append(places, file), true
			}
		}
		if slices.ContainsFunc(places, func(place string) bool { return l.followToFile(r, place) }) {
			return
		}
		if installed, found := l.findInstalled(folder, r.specifier); found || !mapped {
			r.external = &tree.Import{At: r.At, Specifier: r.specifier, Found: found, Folder: installed}
		} else {
			l.missingFile(r, places[0])
		}
	}
}

func (l *loader) followToFile(r *request, wanted string) bool {
	name, found := l.findModule(wanted)
	switch inside, embedded := strings.CutPrefix(name, embeddedRoot); {
	case !found || embedded && r.from.tree.Package == "":
		return false
	case embedded && inside == l.options.Intrinsics:
		r.external = &tree.Import{At: r.At, Specifier: r.specifier, Found: true, Own: true, Intrinsics: true}
	default:
		r.target = l.open(name, r.from.tree.Package)
	}
	return true
}

// followToPulse reports false for a package in Pulse's scope that is installed from npm.
func (l *loader) followToPulse(r *request) bool {
	if slices.Contains(apiSpecifiers, r.specifier) {
		r.external = &tree.Import{At: r.At, Specifier: r.specifier, Found: true, Own: true}
		return true
	}
	if root, _, old := strings.Cut(r.specifier, "/pulsewasm"); old {
		l.diagnostics.Errorf(diag.PackageSubpathUnsupported, r.Span, "The subpath %q is not supported.", r.specifier).
			Hint = "Import from '" + root + "' instead."
		return true
	}
	if l.options.PackageEntry != nil {
		if inside, embedded := l.options.PackageEntry(r.specifier); embedded {
			r.target = l.open(embeddedRoot+inside, r.specifier)
			return true
		}
	}
	if _, found := l.findInstalled(path.Dir(r.from.path), r.specifier); found {
		return false
	}
	l.diagnostics.Errorf(diag.ImportUnresolved, r.Span, "Pulse has no package %q.", r.specifier).
		Hint = diag.DidYouMean(r.specifier, apiSpecifiers)
	return true
}

// findInstalled gives the folder of an npm package. One of Node's own modules is found, and has none.
func (w *workspace) findInstalled(folder, specifier string) (installed string, found bool) {
	name, rest, _ := strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "node:") || strings.Contains(nodeModules, " "+name+" ") {
		return "", true
	}
	if strings.HasPrefix(name, "@") {
		second, _, _ := strings.Cut(rest, "/")
		name += "/" + second
	}
	for ; !w.disk.DirectoryExists(path.Join(folder, "node_modules", name)); folder = path.Dir(folder) {
		if parent := path.Dir(folder); parent == folder || parent == "." {
			return "", false
		}
	}
	return path.Join(folder, "node_modules", name), true
}

func (l *loader) missingFile(r *request, wanted string) {
	if l.fileExists(wanted) {
		l.diagnostics.Errorf(diag.ImportUnresolved, r.Span, "%q is not a kind of file that can be imported.", r.specifier).
			Hint = "Sources end in " + strings.Join(extensions, ", ") + "."
		return
	}
	l.diagnostics.Errorf(diag.ImportUnresolved, r.Span, "No file matches %q.", r.specifier).Hint = l.suggestFile(wanted, r.specifier)
}

// suggestFile looks for a neighbour of a missing file, and spells it the way that the missing one was written.
func (w *workspace) suggestFile(wanted, written string) string {
	entries, _ := os.ReadDir(path.Dir(wanted)) // A missing folder has no neighbours.
	folder, name := path.Split(written)
	extension := path.Ext(name)
	if !slices.Contains(extensions, extension) {
		extension = ""
	}
	var stems []string
	for _, entry := range entries {
		if own := path.Ext(entry.Name()); entry.IsDir() || slices.Contains(extensions, own) {
			stems = append(stems, strings.TrimSuffix(entry.Name(), own))
		}
	}
	stem := strings.TrimSuffix(name, extension)
	nearest, _ := diag.Nearest(stem, stems)
	if nearest == stem || diag.DidYouMean(stem, stems) == "" {
		return ""
	}
	return diag.DidYouMean(written, []string{folder + nearest + extension})
}
