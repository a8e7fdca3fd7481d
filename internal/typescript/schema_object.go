package typescript

import (
	"cmp"
	"slices"
	"unicode/utf8"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/schema"
)

func isMapped(t *ts.Type) bool {
	return t.Flags()&ts.TypeFlagsObject != 0 && t.ObjectFlags()&ts.ObjectFlagsMapped != 0
}

func (r *schemaReader) readObject(t *ts.Type, s site) schema.Type {
	result := schema.Type{Kind: schema.Object}
	if r.checker.TypeHasCallOrConstructSignatures(t) {
		r.refuse(s, t, "is a function, which has no JSON form", "Leave the member out with Omit.")
		return result
	}
	if symbol := t.Symbol(); symbol != nil && symbol.Flags&ts.SymbolFlagsInterface != 0 && isLibFile(ts.GetSourceFileOfNode(symbol.Declarations[0])) {
		r.refuse(s, t, "has no JSON form", "Use a string for a date, an array for a Set, and a Record for a Map.")
		return result
	}
	arguments := r.allArguments(s.written)
	for _, member := range r.membersInOrder(t, arguments) {
		at, description := r.memberSite(t, member, s, arguments)
		if !utf8.ValidString(member.Name) {
			r.refuse(at, t, "has a key that JSON cannot hold", "")
			continue
		}
		if ref, omitted := r.read(r.checker.GetTypeOfSymbol(member), at); ref != schema.None {
			optional := omitted || member.Flags&ts.SymbolFlagsOptional != 0
			result.Members = append(result.Members, schema.Member{Name: member.Name, Type: ref, Optional: optional, Description: description})
		}
	}
	for _, index := range r.checker.GetIndexInfosOfType(t) {
		at := r.within(s, written{r.template(t), arguments})
		if declaration := index.Declaration(); declaration != nil {
			at = r.within(s, written{declaration.Type(), arguments})
			at.tags = r.documentation(declaration).tags
		}
		switch at.omissible = true; {
		case index.KeyType().Flags()&ts.TypeFlagsString == 0 && !isBrandedString(index.KeyType()):
			r.refuse(s, t, "has keys that are not plain strings", "Use Record<string, T>.")
		case index.ValueType().Flags()&ts.TypeFlagsNever == 0:
			result.Rest, _ = r.read(index.ValueType(), at)
		}
	}
	return result
}

func isBrandedString(t *ts.Type) bool {
	return t.IsIntersection() && slices.ContainsFunc(t.Types(), (*ts.Type).IsString)
}

func (r *schemaReader) memberSite(t *ts.Type, member *ts.Symbol, s site, arguments *typeArguments) (at site, description string) {
	at = r.within(s, written{r.template(t), arguments})
	for i, declaration := range member.Declarations {
		if i == 0 {
			at = r.within(s, written{declaration.Type(), arguments})
			if declaration.Type() == nil && r.isProjectFile(ts.GetSourceFileOfNode(declaration)) {
				at.blame = declaration
			}
		}
		doc := r.documentation(declaration)
		at.tags, description = append(at.tags, doc.tags...), cmp.Or(description, doc.description)
	}
	at.omissible, at.borrowedTags = true, member.Flags&ts.SymbolFlagsTransient != 0
	return at, description
}

// innermostMapped finds the mapped type, such as a Record, that makes up the members which t maps or intersects.
func (r *schemaReader) innermostMapped(t *ts.Type) *ts.Node {
	if t.IsIntersection() {
		for _, part := range t.Types() {
			if found := r.innermostMapped(part); found != nil {
				return found
			}
		}
	}
	if !isMapped(t) {
		return nil
	}
	return cmp.Or(r.innermostMapped(ts.MappedSource(r.checker, t)), t.Symbol().Declarations[0])
}

// template is the syntax of the members that have no declaration of their own.
func (r *schemaReader) template(t *ts.Type) *ts.Node {
	if mapped := r.innermostMapped(t); mapped != nil {
		return mapped.Type()
	}
	return nil
}

// membersInOrder puts inherited members first, which the checker puts last. One declared again keeps its place.
func (r *schemaReader) membersInOrder(t *ts.Type, arguments *typeArguments) []*ts.Symbol {
	places := map[string]int{}
	r.placeMembers(t, arguments, places, map[*ts.Type]bool{})
	members := slices.Clone(r.checker.GetPropertiesOfType(t))
	slices.SortStableFunc(members, func(a, b *ts.Symbol) int { return cmp.Compare(places[a.Name], places[b.Name]) })
	return members
}

func (r *schemaReader) placeMembers(t *ts.Type, arguments *typeArguments, places map[string]int, seen map[*ts.Type]bool) {
	if seen[t] || t.Flags()&(ts.TypeFlagsObject|ts.TypeFlagsUnionOrIntersection) == 0 {
		return
	}
	seen[t] = true
	place := func(name string) {
		if _, placed := places[name]; !placed {
			places[name] = len(places)
		}
	}
	var before []*ts.Type
	switch {
	case t.Flags()&ts.TypeFlagsUnionOrIntersection != 0:
		before = t.Types()
	case isMapped(t):
		before = []*ts.Type{ts.MappedSource(r.checker, t)}
	case t.Symbol() != nil && t.Symbol().Flags&(ts.SymbolFlagsInterface|ts.SymbolFlagsClass) != 0:
		before = r.checker.GetBaseTypes(r.checker.GetDeclaredTypeOfSymbol(t.Symbol()))
	}
	for _, source := range before {
		r.placeMembers(source, arguments, places, seen)
	}
	if isMapped(t) {
		keys := t.Symbol().Declarations[0].AsMappedTypeNode().TypeParameter.AsTypeParameterDeclaration().Constraint
		for _, key := range r.alternatives(written{keys, arguments}) {
			for _, part := range constituents(r.checker.GetTypeFromTypeNode(key.node)) {
				if name, isName := literalValue(part).(string); isName {
					place(name)
				}
			}
		}
	}
	for _, member := range r.checker.GetPropertiesOfType(t) {
		place(member.Name)
	}
}
