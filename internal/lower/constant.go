package lower

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pulse/internal/guest/js"
	"pulse/internal/tree"
)

// maxConstantSteps bounds the search through names, which may be circular or double in size at each step.
const maxConstantSteps = 10_000

// constants finds the values that the source fixes.
type constants struct{ steps int }

// resolve follows names that are never reassigned, and members of the object literals that they hold.
func (c *constants) resolve(e tree.Expr) tree.Expr {
	if c.steps++; c.steps > maxConstantSteps {
		return nil
	}
	switch e := e.(type) {
	case *tree.Name:
		if b := e.Binding; !b.Reassigned && b.Init != nil && b.Kind != tree.Parameter {
			value := c.resolve(b.Init)
			if _, isObject := value.(*tree.Object); isObject && b.Changeable {
				return e
			}
			return value
		}
	case *tree.Member:
		if object, ok := c.resolve(e.Object).(*tree.Object); ok && !slices.ContainsFunc(object.Properties, hasThis) {
			if members, plain := plainMembers(object); plain && members[e.Name] != nil {
				return c.resolve(members[e.Name])
			}
		}
	case *tree.Call:
		if globalPath(e.Callee) == "Object.freeze" && len(e.Args) == 1 {
			return c.resolve(e.Args[0])
		}
	}
	return e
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
		if n, ok := constantInteger(part); ok {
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

func constantInteger(e tree.Expr) (int, bool) {
	number, ok := resolveConstant(e).(*tree.Number)
	if !ok || number.Value != math.Trunc(number.Value) || math.Abs(number.Value) > math.MaxInt32 {
		return 0, false
	}
	return int(number.Value), true
}

// hasThis reports whether a member is a function that could change its object through `this`.
func hasThis(property *tree.Property) bool {
	function, ok := property.Value.(*tree.Function)
	return ok && !function.Arrow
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
