package wasm

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String gives the name in the text format.
func (t Type) String() string {
	switch t {
	case I32:
		return "i32"
	case I64:
		return "i64"
	case F64:
		return "f64"
	}
	return "v128"
}

// WAT gives the module in the text format, with the names of its symbols.
func (p *Program) WAT() string {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, "  "+format+"\n", args...) }
	b.WriteString("(module\n")
	for _, s := range p.functions[:p.imports] {
		f := s.function
		line("(import %s %s (func %s%s))", quoted(f.ImportModule), quoted(f.ImportName), s.id(), f.Signature.clauses())
	}
	line(`(memory (export "memory") %d)`, p.pages)
	if p.hasTable() {
		line("(table %d funcref)", len(p.table)+1)
	}
	for _, s := range p.table {
		line("(elem (i32.const %d) %s)", s.address, s.id())
	}
	for _, s := range p.globals {
		line("(global %s (mut %v) (%s))", s.id(), s.global.Type, p.instructionText(nil, s.global.initialValue()))
	}
	for _, e := range p.linker.exports {
		line("(export %s (func %s))", quoted(e.name), p.linker.symbol(e.symbol).id())
	}
	for i, f := range p.bodies {
		locals := clause("local", f.Locals[f.Signature.paramCount():])
		line("(func %s%s%s", p.functions[p.imports+i].id(), f.Signature.clauses(), locals)
		depth := 1
		for _, in := range f.Code {
			depth -= rank(in.Op == End || in.Op == Else)
			line("%s%s", strings.Repeat("  ", min(depth, maxIndent)), p.instructionText(f, in))
			depth += rank(in.Op.Opens() || in.Op == Else)
		}
		line(")")
	}
	for _, s := range p.segments {
		line("(data (i32.const %d) %s)", s.address, quoted(string(s.bytes)))
	}
	b.WriteString(")\n")
	return b.String()
}

const (
	// maxIndent keeps the text linear in the code, however deep that nests.
	maxIndent = 32
	// maxComment is how much of a symbol is shown beside its address.
	maxComment = 60
)

func (p *Program) instructionText(f *Func, in Instr) string {
	text := in.Op.String()
	switch {
	case in.Op.Opens():
		return text + clause("result", []Type(in.Symbol))
	case in.Op == Br || in.Op == BrIf || in.Op.usesLocal():
		return fmt.Sprint(text, " ", in.Index)
	case in.Op == BrTable:
		return text + " " + strings.Trim(fmt.Sprint(f.Tables[in.Value]), "[]")
	case in.Op == Call || in.Op == GlobalGet || in.Op == GlobalSet:
		return text + " " + p.linker.symbol(in.Symbol).id()
	case in.Op == CallIndirect:
		return text + Signature(in.Symbol).clauses()
	case in.Op == F64Const:
		return text + " " + floatText(uint64(in.Value))
	case in.Op.IsConst():
		text += fmt.Sprint(" ", p.resolved(in))
	case p.resolved(in) != 0 && (in.Op.IsLoad() || in.Op.IsStore()):
		text += fmt.Sprint(" offset=", p.resolved(in))
	}
	if in.takesAddress() {
		text += " (; " + quoted(in.Symbol[:min(len(in.Symbol), maxComment)]) + " ;)"
	}
	return text
}

func floatText(bits uint64) string {
	f := math.Float64frombits(bits)
	if f != f {
		return fmt.Sprintf("%snan:%#x", "-"[:bits>>63], bits&(1<<52-1))
	}
	return strings.ToLower(strconv.FormatFloat(f, 'g', -1, 64))
}

func (s Signature) clauses() string {
	return clause("param", s.Params()) + clause("result", s.Results())
}

func clause(keyword string, types []Type) string {
	if len(types) == 0 {
		return ""
	}
	return " (" + keyword + " " + strings.Trim(fmt.Sprint(types), "[]") + ")"
}

func (s *symbol) id() string { return "$" + identifier(s.name) }

// identifier escapes what the text format does not allow in a name.
func identifier(name string) string { return escaped(name, ` "(),;[]{}\`) }

// quoted gives a string literal that is also safe inside a comment.
func quoted(text string) string { return `"` + escaped(text, `";\`) + `"` }

func escaped(text, special string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || strings.IndexByte(special, c) >= 0 {
			fmt.Fprintf(&b, `\%02x`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}
