package lower

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"pulse/internal/guest/js"
	"pulse/internal/tree"
)

// maxConstantSteps bounds the search through names, which may be circular or double in size at each step.
const maxConstantSteps = 10_000

// constants finds the values that the source fixes.
type constants struct {
	steps int
	// first takes each member's first value, even where the program may change it.
	first bool
}

// resolve follows names that are never reassigned, and members that keep their first value.
func (c *constants) resolve(e tree.Expr) tree.Expr {
	if c.steps++; c.steps > maxConstantSteps {
		return nil
	}
	source := c.source(e)
	if source == nil {
		return e
	}
	value := c.resolve(source)
	if object, ok := value.(*tree.Object); ok && object.Changeable && !c.first {
		return e
	}
	return value
}

// source takes one step towards where a value is written out. It gives nil when there is none to take.
func (c *constants) source(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Member:
		return c.member(e.Object, e.Name)
	case *tree.Index:
		if key, whole := c.joined(e.Key); whole {
			return c.member(e.Object, key)
		}
	case *tree.This:
		if f := e.Owner; f != nil && f.Static && (f == f.Class.Statics || !f.Class.Shared) {
			return f.Class
		}
	}
	return aliased(e)
}

func (c *constants) member(object tree.Expr, name string) tree.Expr {
	holder := c.resolve(object)
	contents := contentsOf(holder)
	if contents == nil || !c.first && (contents.Changeable || contents.Written[name]) {
		return nil
	}
	value, own := contents.Values[name]
	if class, isClass := holder.(*tree.Class); isClass && !own {
		return c.member(class.Extends, name)
	}
	return value
}

// aliased gives the expression whose very value a name or a call of Object.freeze has, or nil.
func aliased(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Name:
		if b := e.Binding; !b.Reassigned && b.Kind != tree.Parameter {
			return cmp.Or(b.Init, b.Part)
		}
	case *tree.Call:
		if globalPath(e.Callee) == "Object.freeze" && len(e.Args) == 1 {
			return e.Args[0]
		}
	}
	return nil
}

// contentsOf gives the members of an object literal or a class, and nil for any other expression.
func contentsOf(e tree.Expr) *tree.Contents {
	switch e := e.(type) {
	case *tree.Object:
		return &e.Contents
	case *tree.Class:
		return &e.Contents
	}
	return nil
}

// constantMembers gives the members of the object that the source fixes, if it fixes one.
func constantMembers(e tree.Expr) (map[string]tree.Expr, bool) {
	if object, ok := resolveConstant(e).(*tree.Object); ok {
		return object.Values, object.Values != nil && len(object.Written) == 0
	}
	return nil, false
}

// prefix gives the text with which a string is sure to start, and whether that is all of it.
func (c *constants) prefix(e tree.Expr) (text string, whole bool) {
	switch e := c.resolve(e).(type) {
	case *tree.String:
		return e.Value, true
	case *tree.Template:
		if e.Tag != nil {
			break
		}
		parts := []tree.Expr{e.Texts[0]}
		for index, value := range e.Values {
			parts = append(parts, value, e.Texts[index+1])
		}
		return c.joined(parts...)
	case *tree.Binary:
		if e.Op != "+" {
			break
		}
		if text, whole = c.prefix(e.Left); whole {
			rest, all := c.joined(e.Right)
			return text + rest, all
		}
		return text, false
	}
	return "", false
}

func (c *constants) joined(parts ...tree.Expr) (text string, whole bool) {
	for _, part := range parts {
		if n, ok := c.integer(part); ok {
			text += strconv.Itoa(n)
			continue
		}
		more, all := c.prefix(part)
		if text += more; !all {
			return text, false
		}
	}
	return text, true
}

func resolveConstant(e tree.Expr) tree.Expr { return new(constants).resolve(e) }

func constantPrefix(e tree.Expr) (string, bool) { return new(constants).prefix(e) }

// constantText gives the value of a string that the source fixes.
func constantText(e tree.Expr) (string, bool) {
	if text, whole := constantPrefix(e); whole {
		return text, true
	}
	return "", false
}

// constantName is constantText in UTF-8, for what the plan and the registry name.
func constantName(e tree.Expr) (string, bool) {
	text, ok := constantText(e)
	return utf8Text(text), ok
}

func constantInteger(e tree.Expr) (int, bool) { return new(constants).integer(e) }

func (c *constants) integer(e tree.Expr) (int, bool) {
	number, ok := c.resolve(e).(*tree.Number)
	if !ok || number.Value != math.Trunc(number.Value) || math.Abs(number.Value) > math.MaxInt32 {
		return 0, false
	}
	return int(number.Value), true
}

// utf8Text converts a string of the program for the plan's reports.
func utf8Text(cesu8 string) string {
	if !strings.Contains(cesu8, "\xED") {
		return cesu8
	}
	var out strings.Builder
	for at := 0; at < len(cesu8); {
		point, size := js.DecodeCodePoint(cesu8, at)
		out.WriteRune(rune(point))
		at += size
	}
	return out.String()
}
