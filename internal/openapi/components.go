package openapi

import (
	"cmp"
	"slices"
	"strings"

	"pulse/internal/schema"
)

// components turns the types of a registry into JSON Schemas. A type that has an id or a name, is shared, or holds
// itself is written once, and referred to.
type components struct {
	registry *schema.Registry
	schemas  *object
	taken    names
	ids      map[string]string
	nameOf   map[schema.Ref]string
	uses     map[schema.Ref]int
	failure  string
}

func newComponents(registry *schema.Registry) *components {
	c := &components{
		registry: cmp.Or(registry, &schema.Registry{}), schemas: newObject(), taken: names{},
		ids: map[string]string{}, nameOf: map[schema.Ref]string{}, uses: map[schema.Ref]int{},
	}
	for _, t := range c.registry.Types {
		for _, part := range t.Parts() {
			c.uses[part]++
		}
	}
	for _, s := range c.registry.Schemas {
		c.ids[s.ID] = c.claim(s.ID)
		// Every plain string in the registry is one type, and should not take the name of a schema that is a string.
		if t := c.registry.Type(s.Type); c.nameOf[s.Type] == "" && (t.Name != "" || t.Kind == schema.Object) {
			c.nameOf[s.Type] = c.ids[s.ID]
		}
	}
	for _, s := range c.registry.Schemas {
		if c.nameOf[s.Type] == c.ids[s.ID] {
			c.schemas.set(c.ids[s.ID], c.describe(s.Type))
		} else {
			c.schemas.set(c.ids[s.ID], c.use(s.Type))
		}
	}
	return c
}

// claim reserves a component, under a name of the characters that OpenAPI allows.
func (c *components) claim(wanted string) string {
	name := c.taken.claim(strings.Map(func(r rune) rune {
		if isAlphanumeric(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, cmp.Or(wanted, "Type")))
	c.schemas.set(name, nil)
	return name
}

func isAlphanumeric(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' }

func reference(name string) *object { return newObject().set("$ref", "#/components/schemas/"+name) }

func typed(name string) *object { return newObject().set("type", name) }

// byID is the schema of an id, or of any JSON when there is none.
func (c *components) byID(id string) *object {
	if name, known := c.ids[id]; known {
		return reference(name)
	}
	return newObject()
}

// failureBody is the schema of Pulse's own error responses.
func (c *components) failureBody() *object {
	if c.failure == "" {
		details := typed("object").set("required", []string{"code", "message"})
		details.child("properties").set("code", typed("string")).set("message", typed("string"))
		body := typed("object").set("required", []string{"error"})
		body.child("properties").set("error", details)
		c.failure = c.claim("PulseError")
		c.schemas.set(c.failure, body)
	}
	return reference(c.failure)
}

func (c *components) use(ref schema.Ref) *object {
	if c.takesAnything(ref, map[schema.Ref]bool{}) {
		return newObject()
	}
	if c.nameOf[ref] == "" {
		t := c.registry.Type(ref)
		shared := c.uses[ref] > 1 && (len(t.Members) > 0 || len(t.Items) > 0)
		if t.Name == "" && !shared && (t.Kind == schema.Union || !c.holdsItself(ref)) {
			return c.describe(ref)
		}
		c.nameOf[ref] = c.claim(t.Name)
		c.schemas.set(c.nameOf[ref], c.describe(ref))
	}
	return reference(c.nameOf[ref])
}

// holdsItself finds a cycle of types that have no names, which could not be written in place.
func (c *components) holdsItself(ref schema.Ref) bool {
	seen := map[schema.Ref]bool{}
	var reaches func(part schema.Ref) bool
	reaches = func(part schema.Ref) bool {
		t := c.registry.Type(part)
		if part == ref || seen[part] || t.Name != "" || c.nameOf[part] != "" {
			return part == ref
		}
		seen[part] = true
		return !c.takesAnything(part, map[schema.Ref]bool{}) && slices.ContainsFunc(t.Parts(), reaches)
	}
	return slices.ContainsFunc(c.registry.Type(ref).Parts(), reaches)
}

// takesAnything recognises JsonValue, by whatever name.
func (c *components) takesAnything(ref schema.Ref, assumed map[schema.Ref]bool) bool {
	if assumed[ref] {
		return true
	}
	assumed[ref] = true
	kinds := map[schema.Kind]bool{}
	for _, variant := range c.registry.Type(ref).Variants {
		t := c.registry.Type(variant)
		open := t.Literal == nil && t.Minimum == nil && t.Maximum == nil && t.MinLength == 0 && t.MaxLength == nil &&
			t.Pattern == "" && len(t.Items) == 0 && len(t.Members) == 0
		if !open || (t.Kind == schema.Array || t.Kind == schema.Object) && (t.Rest == schema.None || !c.takesAnything(t.Rest, assumed)) {
			return false
		}
		kinds[t.Kind] = true
	}
	const kindsOfJSON = 6
	return len(kinds) == kindsOfJSON
}

func (c *components) useAll(refs []schema.Ref) []*object {
	list := make([]*object, len(refs))
	for i, ref := range refs {
		list[i] = c.use(ref)
	}
	return list
}

func (c *components) describe(ref schema.Ref) *object {
	t := c.registry.Type(ref)
	if t.Kind == schema.Union {
		return c.describeUnion(ref)
	}
	result := typed(string(t.Kind))
	switch {
	case t.Literal != nil:
		result.set("const", t.Literal)
	case t.Kind == schema.Number:
		if t.Integer {
			result.set("type", "integer")
		}
		setBound(result, "minimum", t.Minimum)
		setBound(result, "maximum", t.Maximum)
	case t.Kind == schema.String:
		if setLength(result, t, "Length"); t.Pattern != "" {
			result.set("pattern", t.Pattern)
		}
	case t.Kind == schema.Array:
		if len(t.Items) > 0 {
			result.set("prefixItems", c.useAll(t.Items))
		}
		if setLength(result, t, "Items"); t.Rest != schema.None {
			result.set("items", c.use(t.Rest))
		}
	case t.Kind == schema.Object:
		c.describeMembers(result, t)
	}
	return result
}

func setBound[T any](result *object, key string, bound *T) {
	if bound != nil {
		result.set(key, *bound)
	}
}

func setLength(result *object, t *schema.Type, unit string) {
	if t.MinLength > 0 {
		result.set("min"+unit, t.MinLength)
	}
	setBound(result, "max"+unit, t.MaxLength)
}

// describeMembers leaves undeclared members open where they are dropped, since a request may have them.
func (c *components) describeMembers(result *object, t *schema.Type) {
	var required []string
	for _, member := range t.Members {
		property := c.use(member.Type)
		if result.child("properties").set(member.Name, property); member.Description != "" {
			property.set("description", member.Description)
		}
		if !member.Optional {
			required = append(required, member.Name)
		}
	}
	if len(required) > 0 {
		result.set("required", required)
	}
	if t.Rest != schema.None {
		result.set("additionalProperties", c.use(t.Rest))
	}
}

func (c *components) describeUnion(ref schema.Ref) *object {
	if c.takesAnything(ref, map[schema.Ref]bool{}) {
		return newObject()
	}
	variants := c.registry.Type(ref).Variants
	var literals []any
	var kinds []schema.Kind
	for _, variant := range variants {
		if t := c.registry.Type(variant); t.Literal != nil || t.Kind == schema.Null {
			if literals = append(literals, t.Literal); !slices.Contains(kinds, t.Kind) {
				kinds = append(kinds, t.Kind)
			}
		}
	}
	switch choice := c.registry.Choice(ref); {
	case len(literals) == len(variants) && len(kinds) == 1:
		return typed(string(kinds[0])).set("enum", literals)
	case len(literals) == len(variants):
		return newObject().set("type", kinds).set("enum", literals)
	case choice.Tag != nil && len(choice.Objects) == len(variants):
		return newObject().set("oneOf", c.useAll(variants))
	}
	return newObject().set("anyOf", c.useAll(variants))
}
