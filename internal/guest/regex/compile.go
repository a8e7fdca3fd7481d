package regex

import (
	"unsafe"

	"pulse/internal/guest/casing"
	"pulse/internal/guest/mem"
)

const (
	maxPattern = 256 << 10
	// maxProgram keeps every offset within an operand.
	maxProgram = 4 << 20
	maxDepth   = 200
)

// Properties is the table for patterns made at run time. The linker fills it
// with the properties that the app names.
var Properties string

// Allocator gives zeroed memory that lasts as long as the Compiler's results.
//
//pulse:nounwind
type Allocator func(size int) unsafe.Pointer

// Compiler holds the state of one compilation. It touches nothing else, so
// that any goroutine can run one.
type Compiler struct {
	Allocate Allocator
	// Properties lists the sets that \p{...} may name. Each is two fields with
	// a varint length before them: its names, each in braces, and its
	// boundaries as casing.Within reads them.
	Properties string
	// Work estimates the steps that compiling took.
	Work int

	pattern string
	at      int
	flags   int
	problem string
	depth   int

	// groups counts the whole pattern's groups, and opened those parsed so far.
	groups, opened int
	named          bool
	names          []string
	// inside marks the groups whose instructions are being written.
	inside       []bool
	hasReference bool

	set      rangeSet
	lastSet  *storedSet
	tableAt  int
	register int
	code     []byte
	size     int
	encoded  [6]byte
}

// Compile gives the program for a pattern in CESU-8, or says what is wrong with it.
func (c *Compiler) Compile(pattern, flags string) (program, problem string) {
	c.pattern = pattern
	c.parseFlags(flags)
	if len(pattern) > maxPattern {
		c.fail("the pattern is too large")
	}
	c.countGroups()
	c.reserve(headerSize)
	root := c.parseAlternatives()
	if c.more() {
		c.fail("unmatched )")
	}
	if len(c.problem) == 0 {
		c.emitProgram(root)
	}
	c.Work += len(pattern) + c.size>>bytesPerStepBits
	return mem.String(c.code[:c.size]), c.problem
}

func (c *Compiler) parseFlags(flags string) {
	for i := range len(flags) {
		bit := mem.IndexByte(FlagLetters, flags[i])
		switch {
		case flags[i] == 'd' || flags[i] == 'v':
			c.fail("the flags d and v are not supported")
		case bit < 0 || c.has(1<<bit):
			c.fail("invalid flags")
		default:
			c.flags |= 1 << bit
		}
	}
}

func (c *Compiler) has(flag int) bool { return c.flags&flag != 0 }

// fail keeps the first problem, and ends the pattern so that parsing winds down.
//
//pulse:noinline
func (c *Compiler) fail(problem string) {
	if len(c.problem) == 0 {
		c.problem = problem
	}
	c.pattern, c.at = "", 0
}

func (c *Compiler) caseTable() string {
	if c.has(Unicode) {
		return casing.Fold
	}
	return casing.Upper
}

// reserve adds zeroed bytes to the program, and gives their offset.
//
//pulse:noinline
func (c *Compiler) reserve(size int) int {
	at := c.size
	if at > maxProgram {
		c.fail("the pattern is too large")
	}
	if c.size += size; c.size > len(c.code) {
		c.code = enlarged(c, c.code, 2*c.size)
	}
	return at
}

func enlarged[T any](c *Compiler, old []T, n int) []T {
	bigger := unsafe.Slice((*T)(c.Allocate(n*mem.SizeOf[T]())), n)
	copy(bigger, old)
	return bigger
}

func (c *Compiler) store(at, value int) { mem.Store32(c.code, at, uint32(value)) }

//pulse:noinline
func (c *Compiler) appendWord(value int) int {
	at := c.reserve(4)
	c.store(at, value)
	return at
}

func (c *Compiler) appendText(text string) int {
	at := c.reserve(len(text))
	copy(c.code[at:], text)
	return at
}
