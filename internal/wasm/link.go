package wasm

import (
	"cmp"
	"slices"
)

// fact is something about a symbol that the linker takes to be false until
// reached code shows it to be true.
type fact struct {
	holds bool
	// doubters are the functions that were pruned as if it were false.
	doubters []*symbol
	// implies are the facts that follow from it.
	implies []*fact
}

// symbol is a definition's state in one link.
type symbol struct {
	name     string
	function *Func
	global   *Global
	data     *Data

	reached, unwinds, read, written fact
	// pruned is the function as the facts so far leave it.
	pruned *Func
	// loose says that pruning it again would shorten it.
	loose  bool
	queued bool

	// The rest is filled in once the facts are settled.
	uses     int
	exported bool
	expanded bool
	// index numbers a function or a global.
	index int
	// address is that of data, or a function's place in the table.
	address int
}

type linker struct {
	*Module
	symbols map[string]*symbol
	// tableUnwinds says whether a function in the table with that signature unwinds.
	tableUnwinds map[string]*fact
	queue        []*symbol
	pruner       pruner
}

// Link gives the program that the exports reach. Equal modules give equal bytes.
func (m *Module) Link() (*Program, error) {
	l := &linker{Module: m, symbols: map[string]*symbol{}, tableUnwinds: map[string]*fact{}}
	l.pruner.linker = l
	l.symbols[HeapStart] = &symbol{name: HeapStart}
	for _, e := range m.exports {
		s := l.reach(e.symbol, "the export "+e.name)
		if s.exported = true; s.function == nil {
			m.failf("the export %s is not a function", e.name)
		}
	}
	for _, name := range m.kept {
		l.reach(name, "Keep")
	}
	for i := 0; i < len(l.queue) && len(m.faults) == 0; i++ {
		l.visit(l.queue[i])
	}
	if len(m.faults) > 0 {
		return nil, m.err()
	}
	for _, s := range l.collect().functions {
		l.expand(s)
	}
	l.dropParameters(l.collect())
	p := l.collect()
	p.number()
	p.placeData()
	p.encode()
	return p, m.err()
}

func (l *linker) symbol(name string) *symbol {
	s := l.symbols[name]
	if s != nil {
		return s
	}
	s = &symbol{name: name}
	l.symbols[name] = s
	if target, ok := l.aliases[name]; ok {
		l.symbols[name] = l.symbol(target)
		return l.symbols[name]
	}
	switch d := l.Lookup(name).(type) {
	case *Func:
		s.function = d
	case *Global:
		s.global = d
	case *Data:
		s.data = d
	}
	return s
}

func (l *linker) reach(name, user string) *symbol {
	s := l.symbol(name)
	if !s.reached.holds {
		if s.function == nil && s.global == nil && s.data == nil && name != HeapStart {
			l.failf("%s refers to %s, which is not defined", user, s.name)
		}
		l.enqueue(s)
		l.establish(&s.reached)
	}
	return s
}

// reachAddress reaches data, or a function that goes into the table.
func (l *linker) reachAddress(name, user string) {
	s := l.reach(name, user)
	if s.function != nil {
		l.imply(&s.unwinds, l.tableFact(string(s.function.Signature)))
	}
	if s.global != nil {
		l.failf("%s takes the address of the global %s", user, name)
	}
}

func (l *linker) tableFact(signature string) *fact {
	if l.tableUnwinds[signature] == nil {
		l.tableUnwinds[signature] = &fact{}
	}
	return l.tableUnwinds[signature]
}

func (l *linker) enqueue(s *symbol) {
	if !s.queued {
		s.queued = true
		l.queue = append(l.queue, s)
	}
}

func (l *linker) visit(s *symbol) {
	s.queued = false
	switch {
	case s.function != nil:
		s.pruned = l.pruner.prune(s, s.function)
		s.loose = l.pruner.again
	case s.data != nil:
		for _, r := range s.data.Relocations {
			l.reachAddress(r.Symbol, s.name)
		}
	case s.global != nil && s.global.Symbol != "":
		l.reachAddress(s.global.Symbol, s.name)
	}
}

// ask gives what is known of a fact, and has the asker pruned again if that changes.
func (l *linker) ask(f *fact, asker *symbol) bool {
	if n := len(f.doubters); !f.holds && (n == 0 || f.doubters[n-1] != asker) {
		f.doubters = append(f.doubters, asker)
	}
	return f.holds
}

// imply lets unwinding spread along a chain of calls at once, not one link for each pruning.
func (l *linker) imply(cause, effect *fact) {
	if cause.holds {
		l.establish(effect)
	} else {
		cause.implies = append(cause.implies, effect)
	}
}

func (l *linker) establish(f *fact) {
	if f.holds {
		return
	}
	f.holds = true
	for _, s := range f.doubters {
		l.enqueue(s)
	}
	for _, effect := range f.implies {
		l.establish(effect)
	}
}

// collect gathers and counts what the pruned functions refer to. That can be
// less than was reached, since early prunings went by facts that changed.
func (l *linker) collect() *Program {
	for _, s := range l.symbols {
		s.uses, s.address = 0, 0
	}
	p := &Program{linker: l}
	var found []*symbol
	use := func(name string) *symbol {
		s := l.symbol(name)
		if s.uses++; s.uses == 1 {
			found = append(found, s)
		}
		return s
	}
	useAddress := func(name string) {
		if s := use(name); s.function != nil && s.address == 0 {
			p.table = append(p.table, s)
			s.address = len(p.table)
		}
	}
	for _, e := range l.exports {
		use(e.symbol)
	}
	for i := 0; i < len(found); i++ {
		switch s := found[i]; {
		case s.function != nil:
			p.functions = append(p.functions, s)
			p.collectCode(s.pruned.Code, use, useAddress)
		case s.data != nil:
			p.data = append(p.data, s)
			for _, r := range s.data.Relocations {
				useAddress(r.Symbol)
			}
		case s.global != nil:
			p.globals = append(p.globals, s)
			if s.global.Symbol != "" {
				useAddress(s.global.Symbol)
			}
		}
	}
	return p
}

func (p *Program) collectCode(code []Instr, use func(string) *symbol, useAddress func(string)) {
	for _, in := range code {
		switch {
		case in.Op == Call || in.Op == GlobalGet || in.Op == GlobalSet:
			use(in.Symbol)
		case in.Op == Check:
			use(Pending)
		case in.Op == CallIndirect:
			p.callsTable = true
		case in.takesAddress():
			useAddress(in.Symbol)
		}
	}
}

func (in Instr) takesAddress() bool {
	return in.Symbol != "" && (in.Op.IsConst() || in.Op.IsLoad() || in.Op.IsStore())
}

// number gives the shortest indices to the symbols that are used most. Imports come first.
func (p *Program) number() {
	for _, symbols := range [][]*symbol{p.functions, p.globals} {
		slices.SortStableFunc(symbols, func(a, b *symbol) int {
			return cmp.Or(rank(b.imported())-rank(a.imported()), b.uses-a.uses)
		})
		for i, s := range symbols {
			if s.index = i; s.imported() {
				p.imports++
			}
		}
	}
}

func (s *symbol) imported() bool { return s.function != nil && s.function.ImportModule != "" }

func rank(holds bool) int { return int(Truth(holds).Value) }
