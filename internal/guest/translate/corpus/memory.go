package corpus

import "pulse/internal/guest/mem"

type point struct {
	x int16
	y float64
}

func (p point) moved(by int16) point {
	p.x += by
	return p
}

func (p *point) flip() { p.x = -p.x }

// Shape has fields of every kind, for the test of its layout.
type Shape struct {
	tag byte
	point
	name    string
	next    *Shape
	corners [3]point
	flags   [5]bool
	sides   []uint16
}

type stack[T any] struct {
	items []T
	depth int
}

func (s *stack[T]) push(item T) {
	if s.depth == len(s.items) {
		s.items = mem.Grow(s.items, 2*s.depth+1)
	}
	s.items[s.depth] = item
	s.depth++
}

func recordPoint(p point) {
	record(uint64(p.x))
	recordFloat(p.y)
}

func structs(a, b uint64) uint64 {
	p := point{y: float64(b & 255), x: int16(a)}
	q := p.moved(3)
	p, q = q, point{p.x, q.y + 1}
	recordBool(p == q.moved(3))
	recordBool(p != point{p.x, p.y})
	s := mem.New[Shape]()
	s.point, s.next, s.name = p, mem.New[Shape](), "shape"
	s.flip()
	s.corners[a%3] = s.moved(1)
	s.corners[b%3].flip()
	*s.next = *s
	s.point = s.next.corners[1]
	s.next.corners[0] = point{}
	s.name = s.name[1:]
	s = s.next
	s.name, s.next = s.next.name[a%3:], nil
	points := mem.New[stack[point]]()
	for i := range s.corners {
		points.push(s.corners[i])
	}
	for _, corner := range points.items[:points.depth] {
		recordPoint(corner)
	}
	recordText(s.name)
	*s = Shape{}
	return uint64(len(s.name))
}

type level int32

func (l *level) raise() { *l++ }

var (
	// Square is laid out by the translator, and by reflection.
	Square = Shape{
		tag: 4, point: point{-2, 0.5}, name: "square", next: &Shape{name: "inner", sides: []uint16{7}},
		corners: [3]point{1: {x: 9}}, flags: [5]bool{4: true}, sides: []uint16{1, 2, 3: 400},
	}
	corner    = &Square.corners[1]
	ring      = []*Shape{&Square, {name: "ring"}}
	hexDigits = [...]byte{'0', 10: 'a', 'b'}
	height    = level(3)
	ratio     = 2.5
	mover     = point.moved
)

// Describe records all that a static Shape holds.
func Describe(s *Shape) uint64 {
	trace = 0
	for ; s != nil; s = s.next {
		record(uint64(s.tag))
		recordText(s.name)
		recordPoint(s.point)
		recordPoint(s.corners[1])
		recordBool(s.flags[4] && s.sides != nil)
		for _, side := range s.sides {
			record(uint64(side))
		}
	}
	return trace
}

func statics(a, b uint64) uint64 {
	Describe(ring[a&1])
	recordPoint(mover(*corner, int16(b)))
	height = level(b)
	height.raise()
	before := int(a%11) - 1
	return uint64(hexDigits[before+1]) + uint64("abcdefghijkl"[before+1]) + uint64(height) + uint64(ratio*2)
}

func sliceOperations(a, b uint64) uint64 {
	items := mem.Make[uint16](40)
	for i := range items {
		items[i] = uint16(a) + uint16(i)
	}
	from, to := int(a%20), int(b%20)
	record(uint64(copy(items[to:], items[from:from+int(a>>8%20)])))
	clear(items[from : from+to/4])
	rest := items
	for len(rest) > 2 {
		record(uint64(rest[0] + rest[len(rest)-1]))
		rest = rest[2:]
	}
	var none []uint16
	recordBool(none == nil && items != nil)
	return uint64(len(none))
}

const alphabet = "abababcabcdabcde, and then a run that is longer than two vectors"

func stringOperations(a, b uint64) uint64 {
	s, t := alphabet[a%8:][:a>>3%12], mem.Clone(alphabet[b%8:][:b>>3%12])
	recordBool(s == t)
	recordBool(s < t)
	recordBool(s >= "abc")
	recordBool("ab" != t)
	record(uint64(mem.IndexByte(alphabet[a%40:], alphabet[b%60]) + 1))
	text := mem.NewBuffer()
	for range a % 9 {
		text.Append(alphabet[b%60:])
		text.AppendByte(byte(b))
	}
	text.Append(text.String())
	recordText(text.Finish())
	switch s {
	case "":
		return 1
	case "a", "bab":
		return 2
	case "abab":
		return 3
	}
	return 4
}

func vectors(a, b uint64) uint64 {
	room := mem.Make[byte](32)
	mem.Store64(room, 1, a)
	mem.Store32(room, 9, uint32(b))
	v, w := mem.LoadVector(mem.String(room), 0), mem.Splat(byte(b))
	record(uint64(v.Less(w).Or(v.Equal(w)).Mask()))
	mem.StoreVector(room, 3, v.Sub(w).And(v.LessSigned(w)))
	return mem.Load64(mem.String(room), 5) + uint64(mem.Load16(mem.String(room), 15))
}
