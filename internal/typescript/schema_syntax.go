package typescript

import (
	"slices"

	ts "github.com/microsoft/typescript-go/tsshim"
)

// The checker says what a type is, but forgets two things that a schema needs: the order in which a union was
// written, and the aliases, with their JSDoc tags, that stood for a plain type. This file finds both in the syntax.

// written is a type's syntax, with the arguments of the generic types that it stands in. The node may be nil.
type written struct {
	node      *ts.Node
	arguments *typeArguments
}

// typeArguments maps the declarations of type parameters to what was written for them.
type typeArguments struct{ of map[*ts.Node]written }

// alternative is one part of a written union, with the tags of the aliases that led to it.
type alternative struct {
	written
	tags []tag
}

// maxAlternatives and maxAliasDepth end the search in types that compute. The checker's order then stands.
const (
	maxAlternatives = 10_000
	maxAliasDepth   = 24
)

// declarationOf finds what a type reference names.
func (r *schemaReader) declarationOf(reference *ts.Node) *ts.Node {
	var name *ts.Node
	switch reference.Kind {
	case ts.KindTypeReference:
		name = reference.AsTypeReferenceNode().TypeName
	case ts.KindExpressionWithTypeArguments:
		name = reference.Expression()
	case ts.KindImportType:
		name = reference.AsImportTypeNode().Qualifier
	}
	if name == nil {
		return nil
	}
	if symbol := r.checker.GetSymbolAtLocation(name); symbol != nil {
		for _, declaration := range r.checker.SkipAlias(symbol).Declarations {
			switch declaration.Kind {
			case ts.KindTypeAliasDeclaration, ts.KindInterfaceDeclaration, ts.KindClassDeclaration, ts.KindTypeParameter:
				return declaration
			}
		}
	}
	return nil
}

// argumentsOf pairs a reference's arguments with the parameters of its declaration.
func argumentsOf(reference written, declaration *ts.Node) *typeArguments {
	parameters, given := declaration.TypeParameters(), reference.node.TypeArguments()
	if len(parameters) == 0 {
		return nil
	}
	arguments := &typeArguments{map[*ts.Node]written{}}
	for i, parameter := range parameters {
		if i < len(given) {
			arguments.of[parameter] = written{given[i], reference.arguments}
		} else {
			arguments.of[parameter] = written{parameter.AsTypeParameterDeclaration().DefaultType, arguments}
		}
	}
	return arguments
}

// alternatives flattens a written type into the parts of its union, in source order.
func (r *schemaReader) alternatives(root written) []alternative {
	var list []alternative
	steps := 0
	var visit func(w written, tags []tag, depth int)
	visit = func(w written, tags []tag, depth int) {
		if steps++; w.node == nil || depth > maxAliasDepth || steps > maxAlternatives {
			return
		}
		parts, more, isLeaf := r.unfold(w, depth)
		tags = append(slices.Clip(tags), more...)
		if isLeaf {
			list = append(list, alternative{w, tags})
		}
		for _, part := range parts {
			visit(part, tags, depth+1)
		}
	}
	visit(root, nil, 0)
	return list
}

// unfold takes one step from a written type to the types that it chooses between or stands for.
func (r *schemaReader) unfold(w written, depth int) (parts []written, tags []tag, isLeaf bool) {
	inside := func(nodes ...*ts.Node) []written {
		for _, node := range nodes {
			parts = append(parts, written{node, w.arguments})
		}
		return parts
	}
	switch node := w.node; node.Kind {
	case ts.KindUnionType:
		return inside(node.AsUnionTypeNode().Types.Nodes...), nil, false
	case ts.KindParenthesizedType, ts.KindOptionalType, ts.KindNamedTupleMember, ts.KindRestType:
		return inside(node.Type()), nil, false
	case ts.KindTypeOperator:
		if node.AsTypeOperatorNode().Operator == ts.KindReadonlyKeyword {
			return inside(node.Type()), nil, false
		}
	case ts.KindConditionalType:
		return inside(node.AsConditionalTypeNode().TrueType, node.AsConditionalTypeNode().FalseType), nil, false
	case ts.KindIntersectionType:
		return r.unfoldIntersection(inside(node.AsIntersectionTypeNode().Types.Nodes...), depth)
	case ts.KindIndexedAccessType:
		access := node.AsIndexedAccessTypeNode()
		if name, isName := literalValue(r.checker.GetTypeFromTypeNode(access.IndexType)).(string); isName {
			if member := r.checker.GetPropertyOfType(r.checker.GetTypeFromTypeNode(access.ObjectType), name); member != nil && len(member.Declarations) > 0 {
				declaration := member.Declarations[0]
				return []written{{declaration.Type(), r.allArguments(written{access.ObjectType, w.arguments})}}, r.documentation(declaration).tags, false
			}
		}
	default:
		switch declaration := r.declarationOf(node); {
		case declaration == nil:
		case declaration.Kind == ts.KindTypeAliasDeclaration:
			return []written{{declaration.Type(), argumentsOf(w, declaration)}}, r.documentation(declaration).tags, false
		case declaration.Kind == ts.KindTypeParameter && w.arguments != nil:
			return []written{w.arguments.of[declaration]}, nil, false
		}
	}
	return nil, nil, true
}

// unfoldIntersection gives an intersection the tags of all its parts. `T & {}`, which is NonNullable<T>, is T.
func (r *schemaReader) unfoldIntersection(parts []written, depth int) (_ []written, tags []tag, isLeaf bool) {
	if last := parts[len(parts)-1].node; len(parts) == 2 && last.Kind == ts.KindTypeLiteral && len(last.Members()) == 0 {
		return parts[:1], nil, false
	}
	for _, part := range parts {
		for steps := depth; part.node != nil && part.node.Kind != ts.KindConditionalType && steps < maxAliasDepth; steps++ {
			inner, more, _ := r.unfold(part, steps+1)
			if tags = append(tags, more...); len(inner) != 1 {
				break
			}
			part = inner[0]
		}
	}
	return nil, tags, true
}

// allArguments gathers the arguments of every generic type that gives an object type its members: through aliases,
// `extends`, intersections and mapped types. It is nil when there are none.
func (r *schemaReader) allArguments(root written) *typeArguments {
	all := map[*ts.Node]written{}
	entered := map[*ts.Node]bool{}
	adopt := func(arguments *typeArguments) {
		if arguments != nil {
			for parameter, argument := range arguments.of {
				if _, known := all[parameter]; !known {
					all[parameter] = argument
				}
			}
		}
	}
	var visit func(w written)
	visit = func(w written) {
		if w.node == nil || w.node.Kind == ts.KindTypeLiteral || entered[w.node] {
			return
		}
		entered[w.node] = true
		switch declaration := r.declarationOf(w.node); {
		case declaration == nil:
			w.node.ForEachChild(func(child *ts.Node) bool {
				visit(written{child, w.arguments})
				return false
			})
		case declaration.Kind == ts.KindTypeParameter:
			if w.arguments != nil {
				visit(w.arguments.of[declaration])
				adopt(w.arguments.of[declaration].arguments)
			}
		default:
			arguments := argumentsOf(w, declaration)
			adopt(arguments)
			declaration.ForEachChild(func(child *ts.Node) bool {
				if child.Kind == ts.KindHeritageClause || declaration.Kind == ts.KindTypeAliasDeclaration && child == declaration.Type() {
					visit(written{child, arguments})
				}
				return false
			})
		}
	}
	visit(root)
	if root.node == nil || root.node.Kind != ts.KindTypeReference {
		adopt(root.arguments) // A type literal uses the parameters of the declaration around it.
	}
	if len(all) == 0 {
		return nil
	}
	return &typeArguments{all}
}

// itemSyntax finds what was written for the items of an array, or for one item of a tuple.
func (r *schemaReader) itemSyntax(array written, index int) written {
	var item *ts.Node
	switch node := array.node; {
	case node == nil:
	case node.Kind == ts.KindArrayType:
		item = node.AsArrayTypeNode().ElementType
	case node.Kind == ts.KindTypeReference && len(node.TypeArguments()) == 1:
		item = node.TypeArguments()[0]
	case node.Kind == ts.KindTupleType && index < len(node.Elements()):
		item = node.Elements()[index]
		if item.Kind == ts.KindRestType || item.Kind == ts.KindNamedTupleMember && item.AsNamedTupleMember().DotDotDotToken != nil {
			if rest := r.alternatives(written{item, array.arguments}); len(rest) == 1 {
				return r.itemSyntax(rest[0].written, 0)
			}
		}
	}
	return written{item, array.arguments}
}

// variant is one type of a union, with what was written for it.
type variant struct {
	alternative
	resolved *ts.Type
}

func constituents(t *ts.Type) []*ts.Type {
	if t.IsUnion() {
		return t.Types()
	}
	return []*ts.Type{t}
}

// inWrittenOrder pairs the types of a union with their syntax. Those that have none come last.
func (r *schemaReader) inWrittenOrder(types []*ts.Type, w written) []variant {
	paired := map[*ts.Type]bool{}
	for _, t := range types {
		paired[t] = false
	}
	alternatives := r.alternatives(w)
	found := make([][]*ts.Type, len(alternatives))
	for i, a := range alternatives {
		for _, t := range constituents(r.checker.GetTypeFromTypeNode(a.node)) {
			if _, wanted := paired[t]; wanted {
				paired[t], found[i] = true, append(found[i], t)
			}
		}
	}
	var variants []variant
	for i, a := range alternatives {
		if len(found[i]) == 0 {
			generic := r.checker.GetTypeFromTypeNode(a.node)
			if at := slices.IndexFunc(types, func(t *ts.Type) bool { return !paired[t] && isInstanceOf(t, generic) }); at >= 0 {
				paired[types[at]], found[i] = true, types[at:at+1]
			}
		}
		for _, t := range found[i] {
			variants = append(variants, variant{a, t})
		}
	}
	for _, t := range types {
		if !paired[t] {
			variants = append(variants, variant{alternative{written: w}, t})
		}
	}
	return variants
}

// isInstanceOf guesses whether t is what generic becomes once its type parameters have arguments.
func isInstanceOf(t, generic *ts.Type) bool {
	switch {
	case generic.IsIntersection():
		return t.IsIntersection() || t.Flags()&ts.TypeFlagsPrimitive != 0 && slices.Contains(generic.Types(), t)
	case t.Flags()&generic.Flags()&ts.TypeFlagsObject == 0:
		return false
	}
	return t.Symbol() == generic.Symbol()
}
