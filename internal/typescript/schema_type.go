package typescript

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
	"pulse/internal/schema"
)

// maxContainers bounds the arrays and objects read for a registry, which a generic type can multiply without end.
const maxContainers = 50_000

// schemaReader turns the checker's types into the schema model.
type schemaReader struct {
	*checked
	checker  *ts.Checker
	registry *schema.Registry
	// interned finds a type by its JSON form.
	interned   map[string]schema.Ref
	documented map[*ts.Node]documentation
	// open has the arrays and objects being read. One gets its Ref early only if it turns out to hold itself.
	open   map[containerKey]*schema.Ref
	closed map[containerKey]schema.Ref
	// endless is set once a type has proved too large.
	endless bool
}

type containerKey struct {
	resolved *ts.Type
	tags     string
	written  written
}

// site is where a type is used.
type site struct {
	written
	tags []tag
	// borrowedTags says that a mapped type copied the member, and may have changed what the tags were written for.
	borrowedTags bool
	// omissible allows `undefined`, which stands for a value that is left out.
	omissible bool
	// blame is the nearest syntax in the project's own files.
	blame *ts.Node
}

func newSchemaReader(c *checked, checker *ts.Checker) *schemaReader {
	return &schemaReader{
		checked: c, checker: checker, registry: &schema.Registry{}, interned: map[string]schema.Ref{},
		documented: map[*ts.Node]documentation{}, open: map[containerKey]*schema.Ref{}, closed: map[containerKey]schema.Ref{},
	}
}

// within is the site of a part of the type at s.
func (r *schemaReader) within(s site, w written) site {
	if w.node != nil && r.isProjectFile(ts.GetSourceFileOfNode(w.node)) && (w.arguments == nil || r.declarationOf(w.node) == nil) {
		s.blame = w.node
	}
	return site{written: w, blame: s.blame}
}

func (r *schemaReader) intern(t schema.Type) schema.Ref {
	key, _ := json.Marshal(t) // Its numbers are finite.
	if r.interned[string(key)] == schema.None {
		r.interned[string(key)] = r.registry.Add(t)
	}
	return r.interned[string(key)]
}

func (r *schemaReader) refuse(s site, t *ts.Type, why, hint string) schema.Ref {
	r.diagnostics.Errorf(diag.SchemaTypeUnsupported, r.spanOf(s.blame), "The type %s %s.", r.checker.TypeToString(t), why).Hint = hint
	return r.intern(schema.Type{Kind: schema.Null})
}

// read gives None for an omissible type that is nothing but undefined.
func (r *schemaReader) read(t *ts.Type, s site) (ref schema.Ref, omitted bool) {
	errors := len(r.diagnostics)
	types := slices.DeleteFunc(slices.Clone(constituents(ts.Reduced(r.checker, t))), func(part *ts.Type) bool {
		isUndefined := s.omissible && part.Flags()&ts.TypeFlagsUndefined != 0
		omitted = omitted || isUndefined
		return isUndefined
	})
	booleans := 0
	for _, part := range types {
		if part.Flags()&ts.TypeFlagsBooleanLiteral != 0 {
			booleans++
		}
	}
	var variants []schema.Ref
	seen := map[schema.Ref]bool{}
	for _, v := range r.inWrittenOrder(types, s.written) {
		if booleans == 2 && v.resolved.Flags()&ts.TypeFlagsBooleanLiteral != 0 {
			v.resolved = r.checker.GetBooleanType()
		}
		ref := r.readVariant(v.resolved, site{written: v.written, tags: slices.Concat(v.tags, s.tags), blame: s.blame})
		if !seen[ref] {
			seen[ref], variants = true, append(variants, ref)
		}
	}
	if !s.borrowedTags && len(r.diagnostics) == errors {
		r.checkTagsApply(s.tags, variants)
	}
	switch len(variants) {
	case 0:
		return schema.None, omitted
	case 1:
		return variants[0], omitted
	}
	return r.intern(schema.Type{Kind: schema.Union, Name: typeName(t), Variants: variants}), omitted
}

// typeName is the name of an interface, an enum or an alias that takes no arguments.
func typeName(t *ts.Type) string {
	if alias := t.Alias(); alias != nil {
		if len(alias.TypeArguments()) > 0 {
			return ""
		}
		return alias.Symbol().Name
	}
	if symbol := t.Symbol(); symbol != nil && t.Flags()&ts.TypeFlagsObject != 0 && t.ObjectFlags()&ts.ObjectFlagsClassOrInterface != 0 {
		return symbol.Name
	}
	return ""
}

// literalValue gives the bool, float64 or string of a literal type, and nil for any other.
func literalValue(t *ts.Type) any {
	if t.Flags()&(ts.TypeFlagsStringLiteral|ts.TypeFlagsNumberLiteral|ts.TypeFlagsBooleanLiteral) == 0 {
		return nil
	}
	value := t.AsLiteralType().Value()
	if number, isNumber := value.(ts.Number); isNumber {
		return float64(number)
	}
	return value
}

func (r *schemaReader) readVariant(t *ts.Type, s site) schema.Ref {
	core := t
	if t.IsIntersection() { // A brand on a primitive or an array exists only for the checker.
		if at := slices.IndexFunc(t.Types(), func(part *ts.Type) bool { return part.Flags()&ts.TypeFlagsObject == 0 || r.isList(part) }); at >= 0 &&
			t.Types()[at].Flags()&ts.TypeFlagsNonPrimitive == 0 {
			core = t.Types()[at]
		}
	}
	var result schema.Type
	switch flags := core.Flags(); {
	case literalValue(core) != nil:
		return r.readLiteral(core, s)
	case flags&ts.TypeFlagsNull != 0:
		result.Kind = schema.Null
	case flags&ts.TypeFlagsBoolean != 0:
		result.Kind = schema.Boolean
	case flags&ts.TypeFlagsString != 0:
		result.Kind = schema.String
	case flags&(ts.TypeFlagsNumber|ts.TypeFlagsEnum) != 0:
		result = r.readNumber(t)
	case flags&(ts.TypeFlagsObject|ts.TypeFlagsIntersection) != 0:
		return r.readContainer(core, s)
	default:
		return r.refuseOther(core, s)
	}
	r.constrain(&result, s.tags)
	return r.intern(result)
}

func (r *schemaReader) readLiteral(t *ts.Type, s site) schema.Ref {
	result := schema.Type{Kind: schema.Boolean, Literal: literalValue(t)}
	switch value := result.Literal.(type) {
	case float64:
		if result.Kind = schema.Number; math.IsInf(value, 0) || math.IsNaN(value) {
			return r.refuse(s, t, "is not a finite number", "")
		}
	case string:
		if result.Kind = schema.String; !utf8.ValidString(value) {
			return r.refuse(s, t, "holds half of a surrogate pair", "")
		}
	}
	return r.intern(result)
}

func (r *schemaReader) readNumber(t *ts.Type) schema.Type {
	result := schema.Type{Kind: schema.Number}
	if !t.IsIntersection() {
		return result
	}
	low, high := math.Inf(-1), math.Inf(1)
	if r.checker.GetPropertyOfType(t, "__int32") != nil {
		low, high = math.MinInt32, math.MaxInt32
	}
	if r.checker.GetPropertyOfType(t, "__uint32") != nil {
		low, high = 0, min(high, math.MaxUint32)
	}
	if !math.IsInf(low, 0) {
		result.Integer, result.Minimum, result.Maximum = true, &low, &high
	}
	return result
}

func (r *schemaReader) refuseOther(t *ts.Type, s site) schema.Ref {
	const why = "cannot be a schema"
	switch flags := t.Flags(); {
	case flags&ts.TypeFlagsAny != 0 && t != r.checker.GetAnyType():
		span := r.spanOf(s.blame)
		r.diagnostics.Errorf(diag.SchemaTypeUnsupported, span, "The type %.80s cannot be resolved.", span.Source.Text[span.Start:span.End]).
			Hint = "Declare or import it. `pulse doctor` shows the type errors."
		return r.intern(schema.Type{Kind: schema.Null})
	case flags&(ts.TypeFlagsAny|ts.TypeFlagsUnknown) != 0:
		return r.refuse(s, t, why, "For any JSON, use JsonValue from '@pulse-compute/pulse/schema'.")
	case flags&ts.TypeFlagsNonPrimitive != 0:
		return r.refuse(s, t, why, "For any JSON object, use JsonObject from '@pulse-compute/pulse/schema'.")
	case flags&(ts.TypeFlagsUndefined|ts.TypeFlagsVoid) != 0:
		return r.refuse(s, t, "has no JSON form", "Use null, or an optional member.")
	case flags&(ts.TypeFlagsTemplateLiteral|ts.TypeFlagsStringMapping) != 0:
		return r.refuse(s, t, why, "Use string with a @pattern tag.")
	case flags&ts.TypeFlagsBigIntLike != 0:
		return r.refuse(s, t, "has no JSON form", "Use a number, or a string of digits.")
	}
	return r.refuse(s, t, why, "")
}

func (r *schemaReader) isList(t *ts.Type) bool { return r.checker.IsArrayType(t) || ts.IsTupleType(t) }

func (r *schemaReader) readContainer(t *ts.Type, s site) schema.Ref {
	kind, read, key := schema.Object, r.readObject, containerKey{resolved: t}
	if r.isList(t) {
		kind, read, key.tags = schema.Array, r.readList, fmt.Sprint(s.tags)
	}
	if ref := r.open[key]; ref != nil {
		if *ref == schema.None {
			*ref = r.registry.Add(schema.Type{Kind: kind})
		}
		return *ref
	}
	usedAs := key
	if kind == schema.Array || r.allArguments(s.written) != nil {
		usedAs.written = s.written
	}
	if ref, known := r.closed[usedAs]; known {
		return ref
	}
	if !r.endless && (len(r.open) >= schema.MaxDepth || len(r.closed) >= maxContainers) {
		r.endless = true
		r.diagnostics.Errorf(diag.SchemaTypeUnsupported, r.spanOf(s.blame), "The type expands without end, or nests too deeply.").
			Hint = "A recursive type must refer to itself with the same type arguments."
	}
	if r.endless {
		return r.intern(schema.Type{Kind: kind})
	}
	ref := schema.None
	r.open[key] = &ref
	result := read(t, s)
	delete(r.open, key)
	if result.Name = typeName(t); ref == schema.None {
		ref = r.intern(result)
	} else {
		*r.registry.Type(ref) = result
	}
	r.closed[usedAs] = ref
	return ref
}

func (r *schemaReader) readList(t *ts.Type, s site) schema.Type {
	result := schema.Type{Kind: schema.Array}
	items := r.checker.GetTypeArguments(t)
	readItem := func(index int, omissible bool) schema.Ref {
		at := r.within(s, r.itemSyntax(s.written, index))
		at.omissible = omissible
		if ref, _ := r.read(items[index], at); ref != schema.None {
			return ref
		}
		return r.refuse(at, t, "has an item with no JSON form", "")
	}
	if !ts.IsTupleType(t) {
		result.Rest = readItem(0, false)
		r.constrain(&result, s.tags)
		return result
	}
	for i, flags := range t.TargetTupleType().ElementFlags() {
		switch {
		case result.Rest != schema.None:
			r.refuse(s, t, "has an item after its rest", "Put the rest last.")
		case flags&ts.ElementFlagsVariable != 0:
			result.Rest = readItem(i, false)
		case flags&ts.ElementFlagsRequired != 0:
			result.Items, result.MinLength = append(result.Items, readItem(i, false)), i+1
		default:
			result.Items = append(result.Items, readItem(i, true))
		}
	}
	if result.Rest == schema.None {
		result.MaxLength = new(len(result.Items))
	}
	r.constrain(&result, s.tags)
	return result
}
