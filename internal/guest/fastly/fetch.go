package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/web"
)

// sendsHeaders reports whether a fetch can have headers of the app's.
//
//pulse:inline
func sendsHeaders() bool { return web.Fetches() && web.SetsHeaders() || mem.Linked(web.WithHeader) }

// timesFetches reports whether a fetch can have a timeout.
//
//pulse:inline
func timesFetches() bool { return mem.Linked(web.FetchJSON) || mem.Linked(web.WithTimeout) }

func (t *task) startFetch() {
	op := t.op
	scheme, authority := splitOrigin(op.Key)
	origin := op.Key[:len(scheme)+len("://")+len(authority)]
	backend := bound(Backends, origin)
	if len(backend) == 0 {
		if !DynamicBackends {
			op.Outcome, op.Meta = abi.Network, "the origin has no backend"
			return
		}
		backend = origin
		register(origin, scheme, authority)
	}
	requestNew(&out.first)
	request := out.first
	methodSet(request, op.Name)
	requestHeaderAppend(request, "host", authority)
	if sendsHeaders() {
		sendHeaders(request, op.Extra, true)
	}
	if timesFetches() && op.Time != 0 {
		t.deadline = now() + int64(op.Time)
	}
	if web.Reads() && !inflates() && op.Kind == abi.FetchBody {
		autoDecompressSet(request, EncodingGzip)
	}
	// This send skips Fastly's cache, so that an origin answers as it does on every other host.
	if uriSet(request, op.Key) != OK || sendAsync(request, outgoingBody(op.Body, op.Handle), backend, 0, &t.handle) != OK {
		op.Outcome = abi.Network
	}
	t.step = (*task).receiveHead
}

// register makes a backend that is named after its origin. It fails for one that is there already, which is as
// good, and any other failure shows in the send.
func register(origin, scheme, authority string) {
	config, mask := mem.New[BackendConfig](), uint32(BackendFirstByteTimeout)
	config.FirstByteMs = uint32(DurationMs)
	if len(scheme) == len("https") {
		mask |= BackendUseTLS
		// An IPv6 address is no name.
		if authority[0] != '[' {
			mask |= BackendCertHostname | BackendSNIHostname
			config.CertHostname, _ = percent.Cut(authority, ':')
			config.SNIHostname = config.CertHostname
		}
	}
	registerDynamicBackend(origin, authority, mask, config)
}

func (t *task) receiveHead() {
	op, detail := t.op, mem.New[SendErrorDetail]()
	if pendingWait(t.handle, detail, &out.first, &out.second) != OK {
		op.Outcome = abi.Network
		// The backend has timeouts of its own.
		if detail.Tag == SendResponseTimeout || detail.Tag == SendConnectionTimeout || detail.Tag == SendDNSTimeout {
			op.Outcome = abi.Timeout
		}
		return
	}
	response, source := out.first, hostBody(out.second)
	statusGet(response, &out.short)
	op.Status = int(out.short)
	if inflates() {
		source.gzipped = hasToken("gzip x-gzip", ascii.Lower(responseHeader(response, "content-encoding")))
	}
	if mem.Linked(web.AsResponse) && op.Kind != abi.FetchBody {
		source.length = responseHeader(response, contentLength)
		op.Meta = headerBlock(getResponseNames, getResponseValues, response, true)
		op.Outcome, op.ResultHandle = abi.Done, mem.AddressOf(source)
	} else if web.Reads() {
		if mem.Linked(web.AsSchema) {
			block := mem.NewBuffer()
			appendValues(block, getResponseValues, response, "content-type")
			op.Meta = block.String()
		}
		t.readBody(source)
	}
}
