package typescript

import (
	"math"
	"slices"
	"strconv"
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
	"pulse/internal/pattern"
	"pulse/internal/schema"
)

// tag is a constraint in a JSDoc comment.
type tag struct {
	name, value string
	span        diag.Span
}

// documentation is what the JSDoc comments of a declaration say.
type documentation struct {
	description string
	tags        []tag
}

var tagNames = []string{"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern"}

// kind is the kind of type that the tag constrains.
func (t tag) kind() schema.Kind {
	switch t.name {
	case "minimum", "maximum":
		return schema.Number
	case "minItems", "maxItems":
		return schema.Array
	}
	return schema.String
}

// documentation reads the comments itself: the compiler skips one that shares a line with the code before it, and
// takes a pattern's `@` for a tag.
func (r *schemaReader) documentation(declaration *ts.Node) documentation {
	doc, known := r.documented[declaration]
	file := ts.GetSourceFileOfNode(declaration)
	if known || !r.isProjectFile(file) {
		return doc
	}
	source := r.sourceOf(file)
	start := declaration.Pos()
	text := source.Text[start:ts.SkipTrivia(source.Text, start)]
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n") // a bare CR ends a line too
	}
	ownLine := start == 0 || source.Text[start-1] == '{'
	for at := 0; at < len(text); at++ {
		switch rest := text[at:]; {
		case rest[0] == '\n':
			ownLine = true
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			at += len(line) - 1
		case strings.HasPrefix(rest, "/*"):
			body, after, _ := strings.Cut(rest[len("/*"):], "*/")
			if strings.HasPrefix(body, "*") && (ownLine || !strings.Contains(after, "\n")) {
				r.readComment(&doc, source, start+at+len("/*"), body)
			}
			at += len(body) + len("/**/") - 1
		}
	}
	r.documented[declaration] = doc
	return doc
}

func (r *schemaReader) readComment(doc *documentation, source *diag.Source, offset int, body string) {
	var description []string
	inTags := false
	for line := range strings.Lines(body) {
		rest := strings.TrimPrefix(strings.TrimLeft(line, " \t"), "*")
		at := nextTag(rest, false)
		if !inTags {
			description = append(description, strings.TrimSpace(rest[:at]))
		}
		for rest = rest[at:]; rest != ""; {
			inTags = true
			name := strings.Fields(rest)[0][len("@"):]
			value := rest[len("@")+len(name):]
			end := nextTag(value, name == "pattern")
			start := offset + len(line) - len(rest)
			span := diag.Span{Source: source, Start: start, End: start + len(strings.TrimSpace(rest[:len("@")+len(name)+end]))}
			if slices.Contains(tagNames, name) {
				doc.tags = append(doc.tags, tag{name, strings.TrimSpace(value[:end]), span})
			} else if hint := diag.DidYouMean(name, tagNames); hint != "" {
				r.diagnostics.Warnf(diag.SchemaTypeUnsupported, span, "@%s is not a constraint, and is ignored.", name).Hint = hint
			}
			rest = value[end:]
		}
		offset += len(line)
	}
	doc.description = strings.TrimSpace(strings.Join(description, "\n"))
}

// nextTag finds an `@` at the start of a word, or else the end. In a pattern, only a constraint's name starts a tag.
func nextTag(text string, inPattern bool) int {
	for at := range len(text) {
		if text[at] == '@' && (at == 0 || text[at-1] == ' ' || text[at-1] == '\t') &&
			(!inPattern || slices.Contains(tagNames, strings.Fields(text[at:])[0][len("@"):])) {
			return at
		}
	}
	return len(text)
}

func (r *schemaReader) invalidTag(t tag, format string, args ...any) *diag.Diagnostic {
	added := r.diagnostics.Errorf(diag.SchemaTypeUnsupported, t.span, format, args...)
	added.Hint = "Correct the tag, or remove it."
	return added
}

// constrain narrows a type by the tags that concern its kind.
func (r *schemaReader) constrain(t *schema.Type, tags []tag) {
	for _, tag := range tags {
		if tag.kind() != t.Kind || t.Literal != nil {
			continue
		}
		if tag.name == "pattern" {
			r.constrainPattern(t, tag)
		} else {
			r.constrainBound(t, tag)
		}
		if t.Minimum != nil && t.Maximum != nil && *t.Minimum > *t.Maximum || t.MaxLength != nil && t.MinLength > *t.MaxLength {
			r.invalidTag(tag, "With @%s %s, no value is valid.", tag.name, tag.value)
			return
		}
	}
}

func (r *schemaReader) constrainBound(t *schema.Type, tag tag) {
	word, _, _ := strings.Cut(tag.value, " ")
	bound, err := strconv.ParseFloat(strings.ReplaceAll(word, "_", ""), 64)
	switch length := int(min(bound, math.MaxInt32)); {
	case err != nil || math.IsNaN(bound) || math.IsInf(bound, 0):
		r.invalidTag(tag, "@%s needs a number.", tag.name)
	case tag.name == "minimum":
		if t.Minimum == nil || bound > *t.Minimum {
			t.Minimum = &bound
		}
	case tag.name == "maximum":
		if t.Maximum == nil || bound < *t.Maximum {
			t.Maximum = &bound
		}
	case bound < 0 || bound != math.Trunc(bound):
		r.invalidTag(tag, "@%s needs a whole number that is not negative.", tag.name)
	case strings.HasPrefix(tag.name, "min"):
		t.MinLength = max(t.MinLength, length)
	case t.MaxLength == nil || length < *t.MaxLength:
		t.MaxLength = &length
	}
}

func (r *schemaReader) constrainPattern(t *schema.Type, tag tag) {
	// These escapes mean something else without the u flag, which in turn forbids common ones such as `\_`.
	flags := ""
	if unescaped := strings.ReplaceAll(tag.value, `\\`, ""); strings.Contains(unescaped, `\p{`) ||
		strings.Contains(unescaped, `\P{`) || strings.Contains(unescaped, `\u{`) {
		flags = "u"
	}
	switch _, err := pattern.Compile(tag.value, flags); {
	case tag.value == "":
		r.invalidTag(tag, "@pattern needs a regular expression, without slashes around it.")
	case err != nil:
		r.invalidTag(tag, "The pattern is not valid: %v.", err)
	case t.Pattern != "" && t.Pattern != tag.value:
		r.invalidTag(tag, "This string already has the pattern %s.", t.Pattern).Hint = "Write one pattern that says both."
	default:
		t.Pattern, t.PatternFlags = tag.value, flags
	}
}

// checkTagsApply reports the tags that concern none of a type's variants.
func (r *schemaReader) checkTagsApply(tags []tag, variants []schema.Ref) {
	for _, tag := range tags {
		if !slices.ContainsFunc(variants, func(ref schema.Ref) bool {
			return r.registry.Type(ref).Kind == tag.kind() && r.registry.Type(ref).Literal == nil
		}) {
			r.invalidTag(tag, "@%s constrains %ss, and this type has none.", tag.name, tag.kind()).
				Hint = "Numbers take @minimum and @maximum; strings @minLength, @maxLength and @pattern; arrays @minItems and " +
				"@maxItems. To constrain an array's items, put the tag on a type alias."
		}
	}
}
