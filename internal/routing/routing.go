// Package routing builds the static trie that package router walks inside a module.
package routing

import (
	"encoding/binary"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"pulse/internal/guest/router"
	"pulse/internal/plan"
)

type node struct {
	label    string
	literals []*node
	byLabel  map[string]*node
	param    *node
	entries  []entry
}

type entry struct {
	index  int
	lane   router.Lane
	prefix bool
	method string
	// names is the list that router.EntryParams describes.
	names string
}

// Table encodes an app's entries, in order, as the value of web.Routes.
func Table(entries []plan.Entry) string {
	root := &node{}
	for index, e := range entries {
		root.add(index, e)
	}
	w := writer{bytes: make([]byte, router.Root), nameLists: map[string]int{}}
	w.put(0, len(entries))
	w.writeNode(root)
	return string(w.bytes)
}

// LiteralPercent gives the value of web.LiteralPercent.
func LiteralPercent(entries []plan.Entry) bool {
	return slices.ContainsFunc(entries, func(e plan.Entry) bool {
		return slices.ContainsFunc(strings.Split(e.Path, "/"), func(segment string) bool {
			return strings.Contains(decodeSegment(segment), "%")
		})
	})
}

func (n *node) add(index int, source plan.Entry) {
	e := entry{index: index, prefix: source.Kind != plan.Route}
	if source.Kind == plan.ErrorHandler {
		e.lane = router.Errors
	}
	if source.Method != plan.AnyMethod {
		e.method = source.Method
	}
	path, wildcard := strings.CutSuffix(source.Path, "/*")
	e.prefix = e.prefix || wildcard
	var names []string
	if path != "/" {
		for _, segment := range strings.Split(path, "/")[1:] {
			if name, isParam := strings.CutPrefix(segment, ":"); isParam && name != "" {
				n, names = n.paramChild(), append(names, name)
				e.names = strings.Join(names, "/") + "/"
			} else {
				n, names = n.literalChild(decodeSegment(segment)), append(names, "")
			}
		}
	}
	n.entries = append(n.entries, e)
	if e.method == "HEAD" {
		e.lane = router.HeadRoutes
		n.entries = append(n.entries, e)
	}
}

// decodeSegment reads a literal as the segments of a request are read.
func decodeSegment(segment string) string {
	if decoded, err := url.PathUnescape(segment); err == nil && utf8.ValidString(decoded) {
		return decoded
	}
	return segment
}

func (n *node) paramChild() *node {
	if n.param == nil {
		n.param = &node{}
	}
	return n.param
}

func (n *node) literalChild(label string) *node {
	child := n.byLabel[label]
	if child == nil {
		if n.byLabel == nil {
			n.byLabel = map[string]*node{}
		}
		child = &node{label: label}
		n.byLabel[label], n.literals = child, append(n.literals, child)
	}
	return child
}

type writer struct {
	bytes     []byte
	nameLists map[string]int
}

func (w *writer) put(at, word int) { binary.LittleEndian.PutUint32(w.bytes[at:], uint32(word)) }

// reserve appends zeros followed by text, and gives the offset of the zeros.
func (w *writer) reserve(zeros int, text string) int {
	at := len(w.bytes)
	w.bytes = append(append(w.bytes, make([]byte, zeros)...), text...)
	return at
}

func (w *writer) writeNode(n *node) int {
	at := w.reserve(router.NodeSize, n.label)
	slotCount := 2*len(n.literals) + 1
	slots := w.reserve(4*slotCount, "")
	w.put(at+router.NodeLabel, len(n.label))
	w.put(at+router.NodeSlots, slotCount)
	w.put(at+router.NodeEntries, w.writeEntries(n.entries))
	taken := make([]bool, slotCount)
	for _, child := range n.literals {
		slot := int(router.Hash(child.label) % uint32(slotCount))
		for taken[slot] {
			slot = (slot + 1) % slotCount
		}
		taken[slot] = true
		w.put(slots+4*slot, w.writeNode(child))
	}
	if n.param != nil {
		w.put(at+router.NodeParam, w.writeNode(n.param))
	}
	return at
}

// writeEntries gives the size of the entries, which are followed by those name lists that are new.
func (w *writer) writeEntries(entries []entry) int {
	start, offsets := len(w.bytes), make([]int, len(entries))
	for i, e := range entries {
		at := w.reserve(router.EntrySize, e.method)
		offsets[i] = at
		w.put(at+router.EntryIndex, e.index)
		w.bytes[at+router.EntryLane], w.bytes[at+router.EntryMethod] = byte(e.lane), byte(len(e.method))
		if e.prefix {
			w.bytes[at+router.EntryPrefix] = 1
		}
	}
	size := len(w.bytes) - start
	for i, e := range entries {
		if w.nameLists[e.names] == 0 {
			w.nameLists[e.names] = w.reserve(0, e.names+"\x00")
		}
		w.put(offsets[i]+router.EntryParams, w.nameLists[e.names])
	}
	return size
}
