package lower

import (
	"math"
	"slices"
	"strconv"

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

func constantInteger(e tree.Expr) (int, bool) {
	number, ok := resolveConstant(e).(*tree.Number)
	if !ok || number.Value != math.Trunc(number.Value) || math.Abs(number.Value) > math.MaxInt32 {
		return 0, false
	}
	return int(number.Value), true
}

// plainMembers gives the members of an object literal, and whether all of them are data under constant keys.
func plainMembers(object *tree.Object) (map[string]tree.Expr, bool) {
	members := make(map[string]tree.Expr, len(object.Properties))
	for _, property := range object.Properties {
		if !isPlain(property) {
			return nil, false
		}
		members[property.Key.(*tree.String).Value] = property.Value
	}
	return members, true
}

// hasThis reports whether a member is a function that could change its object through `this`.
func hasThis(property *tree.Property) bool {
	function, ok := property.Value.(*tree.Function)
	return ok && !function.Arrow
}

func isPlain(property *tree.Property) bool {
	_, named := property.Key.(*tree.String)
	return named && slices.Contains([]tree.PropertyKind{tree.Field, tree.Shorthand, tree.Method}, property.Kind)
}

// literalMembers is plainMembers for an argument that is written as an object literal.
func literalMembers(e tree.Expr) (map[string]tree.Expr, bool) {
	if object, ok := e.(*tree.Object); ok {
		return plainMembers(object)
	}
	return nil, false
}

// globalPath names a global or a member of one, such as "Math.floor". It is empty for anything else.
func globalPath(e tree.Expr) string {
	switch e := e.(type) {
	case *tree.Global:
		return e.Name
	case *tree.Member:
		if global, ok := e.Object.(*tree.Global); ok {
			return global.Name + "." + e.Name
		}
	}
	return ""
}

// argument gives a call's argument, or nil when it is left out or written as `undefined`.
func argument(call *tree.Call, index int) tree.Expr {
	if index >= len(call.Args) {
		return nil
	}
	if _, ok := call.Args[index].(*tree.Undefined); ok {
		return nil
	}
	return call.Args[index]
}

func hasSpread(list []tree.Expr) bool {
	return slices.ContainsFunc(list, func(e tree.Expr) bool {
		_, ok := e.(*tree.Spread)
		return ok
	})
}
