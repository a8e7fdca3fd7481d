package flow

import (
	"slices"

	"pulse/internal/tree"
)

// Role is what the analysis knows a value to be.
type Role uint8

// The roles. Those from Context on are capabilities: values whose members the compiler resolves.
const (
	// Unknown is data, or anything that was put where the analysis does not follow it.
	Unknown Role = iota
	Nullish
	Object
	Function
	Router
	Context
	Request
	State
	Log
	Crypto
	Config
	Secret
	Time
	Random
	// KV is ctx.kv, and Store what calling it gives.
	KV
	Store
	Next
	// Response is a fetched response, Opaque one whose body cannot be read, and Body an opaque body.
	Response
	Opaque
	Body
	roleCount
)

// value stands for all that one place in the source makes.
type value struct {
	role Role
	// function is the code of a Function; for a class, its constructor.
	function *tree.Function
	// bound counts the arguments that Function.bind has supplied.
	bound int
	store string
	// object holds the members of an Object or a Function.
	object *object
	// instance and prototype are set for a class.
	instance, prototype *value
}

// Set is the values that an expression may have. An empty one belongs to code that never runs.
type Set struct {
	roles  uint32
	values []*value
	index  map[*value]bool
	// delivered counts the values that the watchers have seen.
	delivered int
	watchers  []func(*value)
	queued    bool
	// closed marks a shared set that never grows, and so needs no watchers.
	closed bool
	// isResult marks what a function returns, which goes to every one of its calls.
	isResult, unlimited, overflowed bool
}

// May reports whether the value can have the role.
func (s *Set) May(role Role) bool { return s.roles&(1<<role) != 0 }

// Certain reports whether the value has the role unless it is null or undefined.
func (s *Set) Certain(role Role) bool { return s.roles&^(1<<Nullish) == 1<<role }

// Within reports whether the value has one of the roles unless it is null or undefined.
func (s *Set) Within(roles ...Role) bool {
	rest := s.roles &^ (1 << Nullish)
	for _, role := range roles {
		rest &^= 1 << role
	}
	return rest == 0 && !s.Empty()
}

// Empty reports whether nothing but null and undefined gets here.
func (s *Set) Empty() bool { return s.roles&^(1<<Nullish) == 0 }

// Capabilities lists the capabilities that the value can be.
func (s *Set) Capabilities() []Role {
	var roles []Role
	for role := Context; s.roles>>role != 0; role++ {
		if s.May(role) {
			roles = append(roles, role)
		}
	}
	return roles
}

// Functions lists the project functions that the value can be.
func (s *Set) Functions() []*tree.Function {
	var functions []*tree.Function
	for _, v := range s.values {
		if v.role == Function {
			functions = append(functions, v.function)
		}
	}
	return functions
}

// Stores lists, sorted, the names of the KV stores that the value can be.
func (s *Set) Stores() []string {
	var names []string
	for _, v := range s.values {
		if v.role == Store || v.role == KV {
			names = append(names, v.store)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// scanLimit is the size up to which a set is searched without an index.
const scanLimit = 8

func (s *Set) insert(v *value) bool {
	if s.index[v] || s.index == nil && slices.Contains(s.values, v) {
		return false
	}
	s.values = append(s.values, v)
	s.roles |= 1 << v.role
	if s.index != nil {
		s.index[v] = true
	} else if len(s.values) > scanLimit {
		s.index = make(map[*value]bool)
		for _, held := range s.values {
			s.index[held] = true
		}
	}
	return true
}

// solver passes values along until no set grows.
type solver struct {
	queue []*Set
	// overflow takes a value for which a set has no room.
	overflow func(to *Set, v *value)
}

// A set follows so many objects or functions one by one. Without these limits, a helper that thousands of
// routes share would make the analysis quadratic. Functions get more, as a wrapper may serve every route.
const (
	objectLimit   = 64
	functionLimit = 1024
)

func (s *solver) add(to *Set, v *value) {
	limit := functionLimit
	if v.role == Object || to.isResult {
		limit = objectLimit
	}
	if v.object != nil && len(to.values) >= limit && !to.unlimited && !to.index[v] {
		s.overflow(to, v)
		return
	}
	if to.insert(v) && !to.queued {
		to.queued = true
		s.queue = append(s.queue, to)
	}
}

// watch calls watcher once for each value that the set has or gets.
func (s *solver) watch(set *Set, watcher func(*value)) {
	if !set.closed {
		set.watchers = append(set.watchers, watcher)
	}
	for _, v := range set.values[:set.delivered] {
		watcher(v)
	}
}

func (s *solver) connect(from, to *Set) {
	s.watch(from, func(v *value) { s.add(to, v) })
}

func (s *solver) union(sets ...*Set) *Set {
	all := &Set{}
	for _, set := range sets {
		s.connect(set, all)
	}
	return all
}

func (s *solver) solve() {
	for len(s.queue) > 0 {
		set := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		for set.delivered < len(set.values) {
			v := set.values[set.delivered]
			set.delivered++
			for _, watcher := range set.watchers {
				watcher(v)
			}
		}
		set.queued = false
	}
}

// only is the closed set of one value.
func only(v *value) *Set {
	return &Set{roles: 1 << v.role, values: []*value{v}, delivered: 1, closed: true}
}

// setOf returns the set that a map holds for a key, which it makes when it is new.
func setOf[K comparable](sets map[K]*Set, key K) *Set {
	set := sets[key]
	if set == nil {
		set = &Set{}
		sets[key] = set
	}
	return set
}
