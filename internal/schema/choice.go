package schema

import "slices"

// Choice is how a union picks its variant. The kind of the value decides first:
//
//   - A scalar passes if any of Scalars takes it.
//   - An array or object with one candidate in Arrays or Objects is checked as that type, failures included.
//   - With a Tag, an object's tag member picks the one candidate. If it picks none, that member fails with
//     Tag.Expected.
//   - Otherwise the candidates are tried in order, and the first that takes the value wins.
//
// Any other failure is at the union's own path, with the union's Expected.
type Choice struct {
	Scalars, Arrays, Objects []Ref
	Tag                      *Tag
	// Backtracks marks a union that tries candidates in turn and can hold itself. A codec must remember the
	// outcome for each array or object that it meets there, or nested input would take exponential time.
	Backtracks bool
}

// Tag is a required member whose literal values tell a union's objects apart.
type Tag struct {
	Name     string
	Cases    []Case
	Expected string
}

// Case says which variant a tag's value picks. Value is a Null or a type with a Literal.
type Case struct {
	Value, Variant Ref
}

// Choice returns the rule for a Union.
func (r *Registry) Choice(union Ref) Choice {
	var c Choice
	for _, variant := range r.Type(union).Variants {
		switch r.Type(variant).Kind {
		case Array:
			c.Arrays = append(c.Arrays, variant)
		case Object:
			c.Objects = append(c.Objects, variant)
		default:
			c.Scalars = append(c.Scalars, variant)
		}
	}
	var tried []Ref
	if len(c.Arrays) > 1 {
		tried = append(tried, c.Arrays...)
	}
	if len(c.Objects) > 1 {
		if c.Tag = r.findTag(c.Objects); c.Tag == nil {
			tried = append(tried, c.Objects...)
		}
	}
	c.Backtracks = slices.Contains(r.Reached(tried...), union)
	return c
}

func (r *Registry) findTag(objects []Ref) *Tag {
	for _, member := range r.Type(objects[0]).Members {
		if tag := r.tagNamed(member.Name, objects); tag != nil {
			return tag
		}
	}
	return nil
}

func (r *Registry) tagNamed(name string, objects []Ref) *Tag {
	tag := &Tag{Name: name}
	taken := map[any]bool{}
	var values []Ref
	for _, object := range objects {
		members := r.Type(object).Members
		at := slices.IndexFunc(members, func(m Member) bool { return m.Name == name })
		if at < 0 || members[at].Optional {
			return nil
		}
		for _, value := range r.Alternatives(members[at].Type) {
			t := r.Type(value)
			if (t.Literal == nil && t.Kind != Null) || taken[t.Literal] {
				return nil
			}
			taken[t.Literal] = true
			values = append(values, value)
			tag.Cases = append(tag.Cases, Case{value, object})
		}
	}
	tag.Expected = r.expectedOneOf(values)
	return tag
}

// Alternatives returns a Union's variants, or else the type alone.
func (r *Registry) Alternatives(ref Ref) []Ref {
	if t := r.Type(ref); t.Kind == Union {
		return t.Variants
	}
	return []Ref{ref}
}
