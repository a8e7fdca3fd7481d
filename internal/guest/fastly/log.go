package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/web"
)

var levelNames = [...]string{abi.LevelError: "error: ", abi.LevelWarn: "warn: ", abi.LevelInfo: "info: ", abi.LevelDebug: "debug: "}

// Log is the sink of ctx.log.
func Log(level int, text string) {
	line := mem.NewBuffer()
	line.Append(levelNames[level])
	line.Append(text)
	writeLine(line)
}

// piece is WASI's iovec, which has the form of a string.
var piece string

func writeLine(line *mem.Buffer) {
	if LogsToEndpoint {
		if logEndpointGet(LogEndpoint, &out.first) == OK {
			logWrite(out.first, line.String(), &out.written)
		}
		return
	}
	line.Append("\n")
	piece = line.String()
	for len(piece) != 0 && fileWrite(Stdout, &piece, 1, &out.written) == OK {
		piece = piece[out.written:]
	}
}

// logFailure leaves out the query, which may hold a credential.
func logFailure(r *web.Request) {
	line, failure := mem.NewBuffer(), r.Failure
	path, _ := percent.Cut(r.Target, '?')
	appendPart(line, "error: ", r.Method)
	appendPart(line, " ", path)
	appendPart(line, " failed with ", decimal(r.Response.Status))
	appendPart(line, ": ", failure.Name)
	appendPart(line, " ", failure.Code)
	appendPart(line, ": ", failure.Message)
	if mem.Linked(js.NoteSite) && len(failure.Position) != 0 {
		appendPart(line, " (at ", failure.Position)
		line.Append(")")
	}
	writeLine(line)
}

//pulse:noinline
func appendPart(line *mem.Buffer, lead, text string) {
	if len(text) == 0 {
		return
	}
	if mem.Linked(js.Throw) || mem.Linked(web.NextError) {
		text = web.OneLine(text)
	}
	line.Append(lead)
	line.Append(text)
}
