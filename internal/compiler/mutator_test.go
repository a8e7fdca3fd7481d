package compiler_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

var (
	token   = regexp.MustCompile(`'[^'\n]*'|[\w$]+|=>|\.\.\.|\?\.|[-+*%<>=!&|?]+|\s+|.`)
	operand = regexp.MustCompile(`^['\w$]`)
	keyword = regexp.MustCompile(`^(as|async|await|case|catch|class|const|default|else|export|extends|finally|for|from|function|if|import|in|interface|let|new|of|return|switch|throw|try|type|typeof|while)$`)

	declares        = regexp.MustCompile(`^(const|let|function|class)$`)
	precedesValue   = regexp.MustCompile(`^([(=\[+*?]|\?\?|=>|===|&&|return|await|of)$`)
	endsValue       = regexp.MustCompile(`^[\s,:;]`)
	startsStatement = regexp.MustCompile(`^(const|let|return|await|if|for|while|throw|ctx)$`)
)

// In these, § stands for the text that is replaced and ¤ for a name from the same file.
var (
	expressionForms = []string{
		"¤", "undefined", "null", "NaN", "-0", "1e999", "1n", "''", `'\ud800'`, "[]", "({})", "this", "arguments", "new.target", "super.¤", "import.meta", "/(?<a>.)\\1/u", "/(/",
		"(await §)", "(§, ¤)", "(¤ ? § : ¤)", "(§ ?? ¤)", "(¤ && §)", "(¤ = §)", "(¤ ||= §)", "(¤.¤ += §)", "(¤++)", "(-§)", "(!§)", "(typeof §)", "(void §)", "(delete §)",
		"(§ + ¤)", "(§ ** ¤)", "(§ >>> 1)", "(§ < ¤)", "(§ in ¤)", "(§ instanceof ¤)", "(§ as any)", "`a${§}`", "¤`a${§}`", "[§][0]", "[...§]", "[, §]", "({ ...§ })", "({ a: § }).a",
		"({ [§]: ¤ })", "({ get a() { return § }, set a(¤) {} }).a", "({ async a() { return § } }).a()", "(§)()", "(§)?.()", "(§)?.¤", "(§)[¤]", "(§).call(¤, ¤)", "(§).bind(¤)", "¤(...§)",
		"(new (§)(¤))", "(() => §)", "(() => §)()", "(await (async () => §)())", "((a = §) => a)()", "(function ¤() { return § })()", "(function* () { yield § })", "([¤, ¤ = §] = ¤)",
		"({ ¤ = §, ...¤ } = ¤)", "(class extends (§) {})", "(new (class { #a = §; static b = ¤; c() { return this.#a } })().c())", "[1].map(() => §)[0]", "Math.max(...[§])", "String(§)",
		"Object.keys(§)", "JSON.stringify(§)", "(await ctx.fetch(§))", "(await ctx.parallel({ a: § })).a", "(await ctx.kv.get(§))", "ctx.json(§)", "ctx.log.debug(§)", "next(§)",
	}
	statementForms = []string{
		"", "§\n§", "{ § }", "if (¤) { § }", "if (false) { § } else { ¤ }", "while (¤) { § \nbreak }", "do { § } while (false)", "for (const ¤ of [1, 2]) { § }", "for (const a in ¤) { § }",
		"for (let i = 0; i < 2; i++) { ¤ = () => i; § \ncontinue }", "for await (const a of ¤) { § }", "a: { § \nbreak a }", "try { § } catch { ¤ }", "try { § } catch ({ ¤ }) { throw ¤ }",
		"try { § } finally { await ctx.time.now() }", "try { return ¤ } finally { § }", "a: for (;;) { try { continue a } finally { § \nbreak } }", "switch (¤) { case 1: § \ndefault: ¤ }",
		"return\n§", "throw ¤\n§", "break\n§", "var ¤ = ¤\n§", "§\nfunction ¤() {}", "function f() { § }\nf()", "async function f() { § }\nawait f()", "class C { static { § } }",
		"enum E { A = ¤ }\n§", "namespace N { export const a = ¤; § }", "declare const ¤: any\n§", "using a = ¤\n§", "export { ¤ as default }\n§", "export * from './index.js'\n§",
	}
	typeForms = []string{"any", "never", "unknown", "¤", "¤[]", "[§, ¤?]", "[...§[]]", "§ | null", "§ | ¤", "§ & ¤", "Partial<¤>", "Record<string, §>", "keyof ¤", "{ a?: § }", "1", "true", "() => §"}
	operators = []string{"+", "-", "*", "%", "**", "<", ">=", "==", "!==", "&&", "||", "??", "&", "<<", "=", "+=", "??=", ","}
)

// mutator makes small changes to source, most of which still parse.
type mutator struct{ *rand.Rand }

func (m mutator) pick(choices []string) string { return choices[m.IntN(len(choices))] }

// find gives the index of a random token that is wanted, or of any token if few are.
func (m mutator) find(tokens []string, wanted func(at int) bool) int {
	at := m.IntN(len(tokens))
	for tries := 0; tries < 100 && !wanted(at); tries++ {
		at = m.IntN(len(tokens))
	}
	return at
}

func (m mutator) mutate(source string) string {
	tokens := token.FindAllString(source+"\n", -1)
	// beside gives the token before or after, past any space.
	beside := func(at, step int) string {
		for at += step; at >= 0 && at < len(tokens); at += step {
			if strings.TrimSpace(tokens[at]) != "" {
				return tokens[at]
			}
		}
		return ""
	}
	isOperand := func(at int) bool { return operand.MatchString(tokens[at]) && !keyword.MatchString(tokens[at]) }
	name := func() string {
		return tokens[m.find(tokens, func(at int) bool { return isOperand(at) && declares.MatchString(beside(at, -1)) || tokens[at] == "ctx" })]
	}
	replace := func(start, end int, form string) string {
		for strings.Contains(form, "¤") {
			form = strings.Replace(form, "¤", strings.Trim(name(), "¤"), 1)
		}
		form = strings.ReplaceAll(form, "§", strings.Join(tokens[start:end], ""))
		return strings.Join(slices.Replace(tokens, start, end, form), "")
	}
	switch kind := m.IntN(20); {
	case kind < 9:
		at := m.find(tokens, func(at int) bool {
			return isOperand(at) && precedesValue.MatchString(beside(at, -1)) && !strings.HasPrefix(tokens[at], "'/") &&
				(beside(at, -1) != "(" || tokens[at] != "ctx" && beside(at, 1) != ":" || beside(at, 1) == ".")
		})
		return replace(at, endOf(tokens, at, endsValue.MatchString), m.pick(expressionForms))
	case kind < 15:
		at := m.find(tokens, func(at int) bool {
			return at > 0 && strings.HasSuffix(tokens[at-1], "  ") && startsStatement.MatchString(tokens[at])
		})
		form := m.pick(statementForms)
		if tokens[at] == "const" || tokens[at] == "let" {
			form += "\n§" // keeps the name in scope
		}
		return replace(at, endOf(tokens, at, func(next string) bool { return strings.Contains(next, "\n") }), ";"+form)
	case kind < 16:
		at := m.find(tokens, func(at int) bool { return tokens[at] == "string" || tokens[at] == "number" })
		return replace(at, at+1, m.pick(typeForms))
	case kind < 17:
		at := m.find(tokens, func(at int) bool { return slices.Contains(operators, tokens[at]) })
		return replace(at, at+1, m.pick(operators))
	case kind < 19:
		at := m.find(tokens, isOperand)
		return replace(at, at+1, tokens[m.find(tokens, isOperand)])
	default:
		at := m.IntN(len(tokens))
		return replace(at, at+1, m.pick([]string{"", "", "§§", m.pick(tokens), "\x00", "\xff"}))
	}
}

// endOf gives the index of the first token after start that ends a phrase outside any bracket, or that closes an outer one.
func endOf(tokens []string, start int, ends func(string) bool) int {
	depth := 0
	for at := start + 1; at < len(tokens); at++ {
		switch tokens[at] {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth < 0 || depth == 0 && ends(tokens[at]) {
			return at
		}
	}
	return len(tokens)
}
