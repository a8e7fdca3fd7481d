package compute

import (
	"context"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	abi "pulse/internal/guest/fastly"
)

// call is a host call. It gives OK by returning, and any other status through require.
type call struct {
	name       string
	parameters int
	run        func(s *sandbox, a []uint32)
}

// hostCalls lists the calls by module. Their arguments are in the order of Fastly's witx files.
func hostCalls() map[string][]call {
	return map[string][]call{
		"fastly_http_req": {
			{"body_downstream_get", 2, (*sandbox).downstream},
			{"new", 1, func(s *sandbox, a []uint32) { s.open(a[0], &request{method: "GET", uri: "/"}) }},
			{"method_get", 4, func(s *sandbox, a []uint32) { s.giveText(borrow[*request](s, a[0]).method, a[1:]) }},
			{"uri_get", 4, func(s *sandbox, a []uint32) { s.giveText(borrow[*request](s, a[0]).uri, a[1:]) }},
			{"method_set", 3, (*sandbox).setMethod},
			{"uri_set", 3, (*sandbox).setURI},
			{"header_names_get", 6, headerNames[*request]},
			{"header_values_get", 8, headerValues[*request]},
			{"header_append", 5, appendHeader[*request]},
			{"auto_decompress_response_set", 2, func(s *sandbox, a []uint32) { borrow[*request](s, a[0]).decodes = a[1]&abi.EncodingGzip != 0 }},
			{"register_dynamic_backend", 6, (*sandbox).registerBackend},
			{"send_async_v2", 6, (*sandbox).send},
			{"pending_req_wait_v2", 4, (*sandbox).awaitResponse},
			// There is no Fanout here, and an observed module asks for none.
			{"redirect_to_grip_proxy_v2", 3, func(*sandbox, []uint32) { require(false, abi.Unsupported) }},
		},
		"fastly_http_resp": {
			{"new", 1, func(s *sandbox, a []uint32) { s.open(a[0], &response{status: 200}) }},
			{"status_get", 2, (*sandbox).getStatus},
			{"status_set", 2, (*sandbox).setStatus},
			{"header_names_get", 6, headerNames[*response]},
			{"header_values_get", 8, headerValues[*response]},
			{"header_append", 5, appendHeader[*response]},
			{"framing_headers_mode_set", 2, func(s *sandbox, a []uint32) { borrow[*response](s, a[0]).manualFraming = a[1] == abi.ManualFraming }},
			{"send_downstream", 3, (*sandbox).sendDownstream},
		},
		"fastly_http_body": {
			{"new", 1, func(s *sandbox, a []uint32) { s.open(a[0], &body{}) }},
			{"read", 4, (*sandbox).readBody},
			{"write", 5, (*sandbox).writeBody},
			{"known_length", 2, (*sandbox).knownLength},
		},
		"fastly_async_io":     {{"select", 4, (*sandbox).selectReady}},
		"fastly_config_store": {{"open", 3, (*sandbox).openConfig}, {"get", 6, (*sandbox).getConfig}},
		"fastly_secret_store": {
			{"open", 3, (*sandbox).openSecrets},
			{"get", 4, (*sandbox).getSecret},
			{"plaintext", 4, func(s *sandbox, a []uint32) { s.giveText(string(borrow[secret](s, a[0])), a[1:]) }},
		},
		"fastly_kv_store": {
			{"open", 3, (*sandbox).openKV},
			{"lookup", 6, (*sandbox).lookup},
			{"lookup_wait_v2", 7, (*sandbox).awaitLookup},
			{"insert", 7, (*sandbox).insert},
			{"insert_wait", 2, func(s *sandbox, a []uint32) { s.setWord(a[1], take[pendingInsert](s, a[0]).result) }},
			{"delete", 6, (*sandbox).delete},
			{"delete_wait", 2, func(s *sandbox, a []uint32) { s.setWord(a[1], take[pendingDelete](s, a[0]).result) }},
			{"list", 4, (*sandbox).list},
			{"list_wait", 3, (*sandbox).awaitList},
		},
		"fastly_log":             {{"endpoint_get", 3, (*sandbox).openEndpoint}, {"write", 4, (*sandbox).writeEndpoint}},
		"wasi_snapshot_preview1": {{"fd_write", 4, (*sandbox).writeFile}, {"clock_time_get", 3, (*sandbox).clock}, {"random_get", 2, (*sandbox).random}},
	}
}

func defineCalls(ctx context.Context, runtime wazero.Runtime) error {
	word := []api.ValueType{api.ValueTypeI32}
	for module, calls := range hostCalls() {
		builder := runtime.NewHostModuleBuilder(module)
		for _, c := range calls {
			parameters := slices.Repeat(word, c.parameters)
			if c.name == "clock_time_get" {
				parameters[1] = api.ValueTypeI64
			}
			builder.NewFunctionBuilder().WithGoFunction(c, parameters, word).Export(c.name)
		}
		if _, err := builder.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Call implements api.GoFunction.
func (c call) Call(ctx context.Context, stack []uint64) {
	arguments := make([]uint32, c.parameters)
	for i := range arguments {
		arguments[i] = uint32(stack[i])
	}
	stack[0] = uint64(c.status(ctx.Value(sandboxKey{}).(*sandbox), arguments))
}

func (c call) status(s *sandbox, arguments []uint32) (status abi.Status) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case abi.Status:
			status = reason
		default:
			panic(reason)
		}
	}()
	c.run(s, arguments)
	return abi.OK
}
