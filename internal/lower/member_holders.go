package lower

import (
	"slices"

	"pulse/internal/tree"
)

// holders lists the object literals and classes that an expression can give by a way that constants follow.
func (m *memberUses) holders(e tree.Expr) []*tree.Contents {
	switch e.(type) {
	case *tree.Object, *tree.Class:
		return []*tree.Contents{contentsOf(e)}
	case *tree.Name, *tree.Member, *tree.Index, *tree.Call, *tree.This, *tree.Super, *tree.NewTarget:
	default:
		return nil
	}
	found, known := m.known[e]
	if known {
		return found
	}
	m.known[e] = nil // Names may be circular.
	switch e := e.(type) {
	case *tree.This:
		found = m.receiversOf(e.Owner)
	case *tree.Super:
		found = m.receiversOf(e.Owner)
	case *tree.NewTarget:
		found = classOf(e.Owner)
	case *tree.Member:
		if this, ok := e.Object.(*tree.This); ok && e.Name == "constructor" {
			found = classOf(this.Owner)
		}
		for _, holder := range m.family(m.holders(e.Object)) {
			found = append(found, m.holders(holder.Values[e.Name])...)
		}
	case *tree.Index:
		for _, holder := range m.family(m.holders(e.Object)) {
			for _, value := range holder.Values {
				found = append(found, m.holders(value)...)
			}
		}
	default:
		found = m.holders(aliased(e))
	}
	if len(found) > 1 {
		seen := map[*tree.Contents]bool{}
		found = slices.DeleteFunc(slices.Clone(found), func(c *tree.Contents) (repeated bool) {
			repeated, seen[c] = seen[c], true
			return repeated
		})
	}
	m.known[e] = found
	return found
}

func (m *memberUses) receiversOf(function *tree.Function) []*tree.Contents {
	if function != nil && function.Static {
		return classOf(function)
	}
	return m.receivers[function]
}

func classOf(function *tree.Function) []*tree.Contents {
	if function == nil || function.Class == nil {
		return nil
	}
	return []*tree.Contents{&function.Class.Contents}
}

// family adds the classes that extend some holders, since a class's own code also runs on those.
func (m *memberUses) family(holders []*tree.Contents) []*tree.Contents {
	all := slices.Clip(holders)
	for i := 0; i < len(all); i++ {
		for _, subclass := range m.subclasses[all[i]] {
			if !slices.Contains(all, subclass) {
				all = append(all, subclass)
			}
		}
	}
	return all
}
