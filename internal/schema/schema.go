// Package schema is the model of a project's schemas: plain data, from which every target makes its codecs.
//
// # Checking
//
// Decoding is JSON.parse followed by a check, so malformed text (nesting past MaxDepth included) wins over a
// failed check, and the last of two equal keys is the only one checked. Encoding applies the same check to any
// value. Both report the first failure in this order, whatever the order of the text: a value's own kind and
// constraints (an array's length too), then its items by index, or its declared members in declaration order
// followed by the others in the order of Object.keys. A required member that is absent or undefined fails as a
// wrong value does. Failure gives the message, and Choice the rule for unions.
//
// # Results
//
// A decoded object is frozen, as are arrays, and has its declared members in declaration order, then the others
// if the type has a Rest. `__proto__` is a key like any other. Encoded text has the same order, leaves out
// members that are undefined, and writes strings and numbers as JSON.stringify does.
//
// Encoding never calls toJSON. It takes as an object anything whose typeof is "object" but null and arrays, and
// reads a declared member as `value[name]` does, except that nothing is inherited from Object.prototype. A type
// with a Rest and no Members takes only plain objects, so that a Date or a Map is not written as `{}`. Entering an
// array or object past MaxDepth ends encoding at once, inside a union too, with the message TooDeep.
package schema

import (
	"encoding/json"
	"strings"
)

// MaxDepth is how many arrays and objects may nest.
const MaxDepth = 256

// Registry is a project's schemas and response cases, in declaration order. Its strings are UTF-8.
type Registry struct {
	Schemas   []Schema   `json:"schemas,omitempty"`
	Responses []Response `json:"responses,omitempty"`
	// Types holds each type once. They refer to one another by Ref, and may form cycles through arrays and objects.
	Types []Type `json:"types,omitempty"`
}

// Schema gives a type an id.
type Schema struct {
	ID   string `json:"id"`
	Type Ref    `json:"type"`
}

// Response is a response case: a status and the id of the body's schema.
type Response struct {
	ID     string `json:"id"`
	Status int    `json:"status"`
	Schema string `json:"schema"`
}

// Ref is a position in Registry.Types, counted from 1.
type Ref int

// None refers to no type.
const None Ref = 0

// Kind is the form of a type.
type Kind string

// The forms of a type. The marker types need none of their own: Int32 is a Number with bounds, JsonObject an
// Object with a Rest, and JsonValue a recursive Union.
const (
	Null    Kind = "null"
	Boolean Kind = "boolean"
	Number  Kind = "number"
	String  Kind = "string"
	Array   Kind = "array"
	Object  Kind = "object"
	Union   Kind = "union"
)

// Type is a set of JSON values. Bounds are inclusive, and nil when there is none.
type Type struct {
	Kind Kind `json:"kind"`
	// Name is the name in the source, if any. It does not change what the type takes.
	Name string `json:"name,omitempty"`
	// Literal is the bool, float64 or string that the value must equal by ===. It rules out other constraints.
	Literal any `json:"literal,omitempty"`

	// A Number is always finite.
	Integer bool     `json:"integer,omitempty"`
	Minimum *float64 `json:"minimum,omitempty"`
	Maximum *float64 `json:"maximum,omitempty"`

	// MinLength and MaxLength bound `length`: a String's UTF-16 units, or an Array's items.
	MinLength int  `json:"minLength,omitempty"`
	MaxLength *int `json:"maxLength,omitempty"`
	// A String must pass `new RegExp(Pattern, PatternFlags).test(value)`, which runs after the length check.
	Pattern      string `json:"pattern,omitempty"`
	PatternFlags string `json:"patternFlags,omitempty"`

	// Items are the types of a tuple's leading items. MinLength says how many must be there.
	Items   []Ref    `json:"items,omitempty"`
	Members []Member `json:"members,omitempty"`
	// Rest is the type of the items after Items, or of undeclared members. An Object without it drops them; an
	// Array without it has a MaxLength of at most len(Items).
	Rest Ref `json:"rest,omitempty"`

	// Variants are two or more types in declaration order, none of them a Union.
	Variants []Ref `json:"variants,omitempty"`
}

// Member is a declared member of an object.
type Member struct {
	Name     string `json:"name"`
	Type     Ref    `json:"type"`
	Optional bool   `json:"optional,omitempty"`
	// Description is the text of the member's JSDoc comment.
	Description string `json:"description,omitempty"`
}

// KeyText is `"name":` as JSON.stringify writes it, where encoding/json would escape more.
func (m Member) KeyText() string {
	var text strings.Builder
	for _, r := range m.Name {
		if r < ' ' || r == '"' || r == '\\' {
			quoted, _ := json.Marshal(string(r)) // A string always has a JSON form.
			text.Write(quoted[1 : len(quoted)-1])
		} else {
			text.WriteRune(r)
		}
	}
	return `"` + text.String() + `":`
}

// Type returns the type that ref names.
func (r *Registry) Type(ref Ref) *Type { return &r.Types[ref-1] }

// Add appends a type and returns its Ref.
func (r *Registry) Add(t Type) Ref {
	r.Types = append(r.Types, t)
	return Ref(len(r.Types))
}

// Schema finds the type of a schema id. A nil registry has none.
func (r *Registry) Schema(id string) (Ref, bool) {
	if r != nil {
		for _, s := range r.Schemas {
			if s.ID == id {
				return s.Type, true
			}
		}
	}
	return None, false
}

// Response finds a response case. A nil registry has none.
func (r *Registry) Response(id string) (Response, bool) {
	if r != nil {
		for _, response := range r.Responses {
			if response.ID == id {
				return response, true
			}
		}
	}
	return Response{}, false
}

// SchemaIDs lists the ids of the schemas. A nil registry has none.
func (r *Registry) SchemaIDs() (ids []string) {
	if r != nil {
		for _, s := range r.Schemas {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

// ResponseIDs lists the ids of the response cases. A nil registry has none.
func (r *Registry) ResponseIDs() (ids []string) {
	if r != nil {
		for _, response := range r.Responses {
			ids = append(ids, response.ID)
		}
	}
	return ids
}

// Parts lists the types directly inside t.
func (t *Type) Parts() []Ref {
	parts := append(append([]Ref(nil), t.Variants...), t.Items...)
	for _, member := range t.Members {
		parts = append(parts, member.Type)
	}
	if t.Rest != None {
		parts = append(parts, t.Rest)
	}
	return parts
}

// Reached lists the roots and every type inside them, each once, in the order in which a walk meets them.
func (r *Registry) Reached(roots ...Ref) []Ref {
	var order []Ref
	seen := map[Ref]bool{}
	var visit func(refs []Ref)
	visit = func(refs []Ref) {
		for _, ref := range refs {
			if !seen[ref] {
				seen[ref] = true
				order = append(order, ref)
				visit(r.Type(ref).Parts())
			}
		}
	}
	visit(roots)
	return order
}
