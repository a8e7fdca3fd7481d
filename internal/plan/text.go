package plan

import (
	"bytes"
	"fmt"
	"strconv"
)

// MarshalText writes an expression as an S-expression. Unlike JSON, that form holds NaN and lone surrogates.
func (e *Expr) MarshalText() ([]byte, error) { return e.appendText(nil), nil }

func (e *Expr) String() string { return string(e.appendText(nil)) }

func (e *Expr) appendText(out []byte) []byte {
	switch e.Op {
	case Undefined, Null, True, False, Hole, Self, This, Awaited:
		return append(out, e.Op...)
	case Number:
		return strconv.AppendFloat(out, e.Number, 'g', -1, 64)
	case String:
		return strconv.AppendQuote(out, e.Text)
	case Local:
		return strconv.AppendInt(append(out, '$'), int64(e.Index), 10)
	}
	out = append(append(out, '('), e.Op...)
	switch e.Op {
	case SetLocal, Global, SetGlobal, Capture, Argument, Rest, Static, Closure, CallKnown:
		out = strconv.AppendInt(append(out, ' '), int64(e.Index), 10)
	}
	if e.Text != "" {
		out = strconv.AppendQuote(append(out, ' '), e.Text)
	}
	if len(e.Keys) > 0 {
		out = fmt.Appendf(out, " %q", e.Keys)
	}
	for _, arg := range e.Args {
		out = arg.appendText(append(out, ' '))
	}
	return append(out, ')')
}

// String lists the code for people.
func (c *Code) String() string {
	var out bytes.Buffer
	for index, function := range c.Functions {
		fmt.Fprintf(&out, "function %d %q %s\n", index, function.Name, function.Calling)
		writeStatements(&out, function.Body, 1)
	}
	return out.String()
}

func writeStatements(out *bytes.Buffer, body []*Stmt, depth int) {
	for _, s := range body {
		fmt.Fprintf(out, "%*s%s", 2*depth, "", s.Op)
		switch s.Op {
		case Block, Break:
			fmt.Fprintf(out, " #%d", s.Index)
		case Try, Await:
			fmt.Fprintf(out, " $%d", s.Index)
		}
		if s.Value != nil {
			fmt.Fprintf(out, " %s", s.Value)
		}
		out.WriteByte('\n')
		writeStatements(out, s.Body, depth+1)
		if len(s.Else) > 0 {
			fmt.Fprintf(out, "%*selse\n", 2*depth, "")
			writeStatements(out, s.Else, depth+1)
		}
	}
}
