package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/web"
)

const contentLength = "content-length"

// isHopByHop looks at the end of the longer list, so that a module holds the names once.
func isHopByHop(name string) bool {
	names := abi.HostsOwnHeaders
	return hasToken(names[len(abi.FramingHeaders):], name)
}

// getter is a host call that writes text. One that gives a list sets out.cursor to where it goes on.
//
//pulse:nounwind
type getter func(handle uint32, name string, to uint32, room int, cursor uint32) Status

// lastStatus is that of the latest getText.
var lastStatus Status

// getText gives all that a getter has. Each item of a list ends with a zero byte.
func getText(get getter, handle uint32, name string) string {
	const firstRoom = 256
	text, room := mem.NewBuffer(), firstRoom
	for cursor := int64(0); cursor >= 0; {
		out.cursor, out.written = -1, 0
		lastStatus = get(handle, name, mem.SliceAddress(text.Reserve(room)), room, uint32(cursor))
		if lastStatus == BufferTooSmall {
			// A host that does not say how much it needs gives 0.
			room = max(int(out.written), 2*room)
		} else if cursor = -1; lastStatus == OK {
			text.Advance(int(out.written))
			cursor = out.cursor
		}
	}
	return text.Finish()
}

func getRequestNames(request uint32, _ string, to uint32, room int, cursor uint32) Status {
	return requestNamesGet(request, to, room, cursor, &out.cursor, &out.written)
}

func getRequestValues(request uint32, name string, to uint32, room int, cursor uint32) Status {
	return requestValuesGet(request, name, to, room, cursor, &out.cursor, &out.written)
}

func getResponseNames(response uint32, _ string, to uint32, room int, cursor uint32) Status {
	return responseNamesGet(response, to, room, cursor, &out.cursor, &out.written)
}

func getResponseValues(response uint32, name string, to uint32, room int, cursor uint32) Status {
	return responseValuesGet(response, name, to, room, cursor, &out.cursor, &out.written)
}

// responseHeader gives the first value of a header.
func responseHeader(response uint32, name string) string {
	value, _ := percent.Cut(getText(getResponseValues, response, name), 0)
	return value
}

// headerBlock gives a message's headers, with lower-case names. Those of a fetched one lose the hop-by-hop ones.
func headerBlock(getNames, getValues getter, handle uint32, fetched bool) string {
	dropped := ""
	if web.Fetches() && fetched {
		dropped = getText(getValues, handle, "connection")
	}
	block := mem.NewBuffer()
	for names := getText(getNames, handle, ""); len(names) != 0; {
		var name string
		name, names = percent.Cut(names, 0)
		if name = ascii.Lower(name); !web.Fetches() || !fetched || !isHopByHop(name) && !hasToken(dropped, name) {
			appendValues(block, getValues, handle, name)
		}
	}
	return block.String()
}

func appendValues(block *mem.Buffer, getValues getter, handle uint32, name string) {
	for values := getText(getValues, handle, name); len(values) != 0; {
		var value string
		value, values = percent.Cut(values, 0)
		web.AppendHeader(block, name, value)
	}
}

// hasToken looks for a lower-case name in a list whose items are set apart by commas, spaces or zero bytes.
func hasToken(list, name string) bool {
	start := 0
	for at := 0; at <= len(list); at++ {
		if at == len(list) || list[at] <= ' ' || list[at] == ',' {
			if ascii.SameName(list[start:at], name) {
				return true
			}
			start = at + 1
		}
	}
	return false
}

// sendHeaders adds a block that the module wrote to a request or a response.
func sendHeaders(handle uint32, block string, toRequest bool) {
	for len(block) != 0 {
		var line string
		line, block = percent.Cut(block, '\n')
		name, value := percent.Cut(line, ':')
		value = value[len(" ") : len(value)-len("\r")]
		switch {
		case (web.SetsHeaders() || mem.Linked(web.AsResponse)) && hasToken(abi.HostsOwnHeaders, name):
		case sendsHeaders() && toRequest:
			requestHeaderAppend(handle, name, value)
		default:
			responseHeaderAppend(handle, name, value)
		}
	}
}
