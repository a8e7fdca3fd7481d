package lower

import (
	"pulse/internal/plan"
	"pulse/internal/tree"
)

func (e *emitter) array(items []tree.Expr) *plan.Expr {
	item := func(value tree.Expr) func() *plan.Expr {
		if value == nil {
			return ready(hole)
		}
		return e.later(value)[0]
	}
	var leading []func() *plan.Expr
	for len(items) > 0 && !hasSpread(items[:1]) {
		leading, items = append(leading, item(items[0])), items[1:]
	}
	array := node(plan.Array, "", e.operands(leading...)...)
	if len(items) == 0 {
		return array
	}
	array = e.pin(array)
	for _, value := range items {
		if spread, ok := value.(*tree.Spread); ok {
			e.do(runtime("js.Array.PushAll", array, e.expression(spread.Value)))
		} else {
			e.do(runtime("js.Array.Push", array, item(value)()))
		}
	}
	return array
}

func (e *emitter) object(properties []*tree.Property) *plan.Expr {
	var keys []string
	var values []tree.Expr
	seen := make(map[string]bool, len(properties))
	for len(properties) > 0 && isPlain(properties[0]) {
		key := properties[0].Key.(*tree.String).Value
		if seen[key] {
			break
		}
		seen[key] = true
		keys, values, properties = append(keys, key), append(values, properties[0].Value), properties[1:]
	}
	object := &plan.Expr{Op: plan.Object, Keys: keys, Args: e.operands(e.later(values...)...)}
	if len(properties) == 0 {
		return object
	}
	object = e.pin(object)
	for _, property := range properties {
		e.defineProperty(object, property)
	}
	return object
}

func (e *emitter) defineProperty(home *plan.Expr, property *tree.Property) {
	function := "js.Object.Define"
	switch property.Kind {
	case tree.SpreadProperty:
		e.do(runtime("js.Object.Spread", home, e.expression(property.Value)))
		return
	case tree.Getter:
		function = "js.Object.DefineGetter"
	case tree.Setter:
		function = "js.Object.DefineSetter"
	}
	key := func() *plan.Expr { return e.stringOf(property.Key) }
	e.do(runtime(function, e.operands(ready(home), key, e.later(property.Value)[0])...))
}

func (e *emitter) stringOf(value tree.Expr) *plan.Expr {
	lowered := e.expression(value)
	if lowered.Op == plan.String {
		return lowered
	}
	return node(plan.Unary, "string", lowered)
}

func (e *emitter) template(template *tree.Template) *plan.Expr {
	if template.Tag != nil {
		return e.call(e.survey.tagged[template])
	}
	var parts []func() *plan.Expr
	for index, part := range template.Texts {
		if index > 0 {
			parts = append(parts, func() *plan.Expr { return e.stringOf(template.Values[index-1]) })
		}
		if part := part.(*tree.String).Value; part != "" {
			parts = append(parts, ready(text(part)))
		}
	}
	return node(plan.Join, "", e.operands(parts...)...)
}
