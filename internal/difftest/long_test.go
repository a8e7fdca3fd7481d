package difftest

import (
	"fmt"
	"strings"
	"testing"
)

// repeated writes a line n times, with its number for each #.
func repeated(n int, line string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(line, "#", fmt.Sprint(i)) + "\n")
	}
	return text.String()
}

// Long code is compiled in other ways: as text to parse, in parts, and with its variables in memory.
func TestLongPrograms(t *testing.T) {
	const row = `{ id: #, 2: -#.5e-7, 'é"\\': ['\ud83d\n😀\x00', -0, 1e21, null, true, {}, []], 1: false },`
	sources := map[string]string{
		"a table": "const all = [" + repeated(300, row) + "]\n" +
			"export default (log) => { for (const row of all) log(row, Object.keys(row), 1 / Object.values(row)[3][1]) }",
		"a fresh table for each call": "const make = () => [" + repeated(500, row) + "]\n" +
			"export default (log) => { const first = make(); first[0].id = 'x'; first[1].more = 1; first.push(1); log(first.slice(0, 3), first.length, make().slice(0, 3)) }",
		"tables that are not JSON": "const all = [[[" + repeated(500, "#,") + "], undefined], [" + repeated(500, "#,") + "1e999], [" + repeated(500, "#,") + ", 1]]\n" +
			"export default (log) => log(all.map((list) => list.slice(-2)), 1 in all[0])",
		"a table of calls": "let count = 0; class Item { constructor(n) { this.n = n + count++ } }\n" +
			"const all = { first: 1, list: [" + repeated(700, "{ item: new Item(#), text: `${count}`.padStart(2)?.length, get: () => # + count },") + "] }\n" +
			"export default (log) => log(all.list.map(({ item, text, get }) => item.n + text + get()).join())",
		"many statements": "const seen = [...[0], " + repeated(300, "Math.sqrt(#),") + "]\n" +
			repeated(150, "let v# = # / 2; for (const n of [1, 2]) try { if (n > 1) throw v#; v# += n } catch (e) { seen.push(() => e + n) }") +
			"export default (log) => log(seen.map((item) => (typeof item === 'number' ? item : item())).join(), v0, v149)",
		"a variable read too early": repeated(40, "const v# = [#]") + "const read = () => late; let early; try { read() } catch (e) { early = e.name }; const late = [1]\n" +
			"export default (log) => log(early, read())",
		"many awaits": "export default async (log, x, ctx) => { let text = ''\n" +
			repeated(300, "const w# = await ctx.config.get('WORD'); if (# % 7 === 0) text += w# + (await ctx.config.get('WORD')) + #") + "log(text, w0, w150) }",
	}
	var names []string
	var batch Batch
	for name, source := range sources {
		names, batch.Programs = append(names, name), append(batch.Programs, Program{source, []string{"0", "1"}})
	}
	compareEntries(t, names, batch)
}
