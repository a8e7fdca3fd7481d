package fastly

// The host calls, from compute-at-edge.witx and config-store.witx in fastly/Viceroy. They exist only in Wasm.

// out is where host calls put their results. Each is taken before the next call.
var out struct {
	long          uint64
	cursor        int64
	first, second uint32
	written       uint32
	short         uint16
}

//pulse:import fastly_http_req body_downstream_get
func downstreamGet(request, body *uint32) Status { return Unsupported }

//pulse:import fastly_http_req method_get
func methodGet(request, to uint32, room int, written *uint32) Status { return Unsupported }

//pulse:import fastly_http_req uri_get
func uriGet(request, to uint32, room int, written *uint32) Status { return Unsupported }

//pulse:import fastly_http_req header_names_get
func requestNamesGet(request, to uint32, room int, cursor uint32, next *int64, written *uint32) Status {
	return Unsupported
}

//pulse:import fastly_http_req header_values_get
func requestValuesGet(request uint32, name string, to uint32, room int, cursor uint32, next *int64, written *uint32) Status {
	return Unsupported
}

//pulse:import fastly_http_req new
func requestNew(request *uint32) Status { return Unsupported }

//pulse:import fastly_http_req method_set
func methodSet(request uint32, method string) Status { return Unsupported }

//pulse:import fastly_http_req uri_set
func uriSet(request uint32, uri string) Status { return Unsupported }

//pulse:import fastly_http_req header_append
func requestHeaderAppend(request uint32, name, value string) Status { return Unsupported }

//pulse:import fastly_http_req auto_decompress_response_set
func autoDecompressSet(request, encodings uint32) Status { return Unsupported }

//pulse:import fastly_http_req register_dynamic_backend
func registerDynamicBackend(name, target string, mask uint32, config *BackendConfig) Status {
	return Unsupported
}

//pulse:import fastly_http_req send_async_v2
func sendAsync(request, body uint32, backend string, streaming uint32, pending *uint32) Status {
	return Unsupported
}

//pulse:import fastly_http_req pending_req_wait_v2
func pendingWait(pending uint32, detail *SendErrorDetail, response, body *uint32) Status {
	return Unsupported
}

//pulse:import fastly_http_req redirect_to_grip_proxy_v2
func redirectToGripProxy(request uint32, backend string) Status { return Unsupported }

//pulse:import fastly_http_resp new
func responseNew(response *uint32) Status { return Unsupported }

//pulse:import fastly_http_resp status_get
func statusGet(response uint32, status *uint16) Status { return Unsupported }

//pulse:import fastly_http_resp status_set
func statusSet(response uint32, status int) Status { return Unsupported }

//pulse:import fastly_http_resp header_names_get
func responseNamesGet(response, to uint32, room int, cursor uint32, next *int64, written *uint32) Status {
	return Unsupported
}

//pulse:import fastly_http_resp header_values_get
func responseValuesGet(response uint32, name string, to uint32, room int, cursor uint32, next *int64, written *uint32) Status {
	return Unsupported
}

//pulse:import fastly_http_resp header_append
func responseHeaderAppend(response uint32, name, value string) Status { return Unsupported }

//pulse:import fastly_http_resp framing_headers_mode_set
func framingModeSet(response, mode uint32) Status { return Unsupported }

//pulse:import fastly_http_resp send_downstream
func sendDownstream(response, body, streaming uint32) Status { return Unsupported }

//pulse:import fastly_http_body new
func bodyNew(body *uint32) Status { return Unsupported }

//pulse:import fastly_http_body read
func bodyRead(body uint32, to []byte, read *uint32) Status { return Unsupported }

//pulse:import fastly_http_body write
func bodyWrite(body uint32, bytes string, end uint32, written *uint32) Status { return Unsupported }

//pulse:import fastly_http_body known_length
func bodyKnownLength(body uint32, length *uint64) Status { return Unsupported }

//pulse:import fastly_async_io select
func asyncSelect(handles []uint32, timeoutMs uint32, ready *uint32) Status { return Unsupported }

//pulse:import fastly_config_store open
func configOpen(name string, store *uint32) Status { return Unsupported }

//pulse:import fastly_config_store get
func configGet(store uint32, key string, to uint32, room int, written *uint32) Status {
	return Unsupported
}

//pulse:import fastly_secret_store open
func secretsOpen(name string, store *uint32) Status { return Unsupported }

//pulse:import fastly_secret_store get
func secretGet(store uint32, key string, secret *uint32) Status { return Unsupported }

//pulse:import fastly_secret_store plaintext
func secretPlaintext(secret, to uint32, room int, written *uint32) Status { return Unsupported }

//pulse:import fastly_kv_store open
func kvOpen(name string, store *uint32) Status { return Unsupported }

//pulse:import fastly_kv_store lookup
func kvLookup(store uint32, key string, mask uint32, config, pending *uint32) Status {
	return Unsupported
}

//pulse:import fastly_kv_store lookup_wait_v2
func kvLookupWait(pending uint32, body *uint32, metadata []byte, written *uint32, generation *uint64, result *uint32) Status {
	return Unsupported
}

//pulse:import fastly_kv_store insert
func kvInsert(store uint32, key string, body, mask uint32, config *InsertConfig, pending *uint32) Status {
	return Unsupported
}

//pulse:import fastly_kv_store insert_wait
func kvInsertWait(pending uint32, result *uint32) Status { return Unsupported }

//pulse:import fastly_kv_store delete
func kvDelete(store uint32, key string, mask uint32, config, pending *uint32) Status {
	return Unsupported
}

//pulse:import fastly_kv_store delete_wait
func kvDeleteWait(pending uint32, result *uint32) Status { return Unsupported }

//pulse:import fastly_kv_store list
func kvList(store, mask uint32, config *ListConfig, pending *uint32) Status { return Unsupported }

//pulse:import fastly_kv_store list_wait
func kvListWait(pending uint32, body, result *uint32) Status { return Unsupported }

//pulse:import fastly_log endpoint_get
func logEndpointGet(name string, endpoint *uint32) Status { return Unsupported }

//pulse:import fastly_log write
func logWrite(endpoint uint32, line string, written *uint32) Status { return Unsupported }

//pulse:import wasi_snapshot_preview1 fd_write
func fileWrite(file uint32, pieces *string, count int, written *uint32) Status { return Unsupported }

//pulse:import wasi_snapshot_preview1 clock_time_get
func clockGet(clock uint32, precision uint64, nanoseconds *uint64) Status { return Unsupported }

//pulse:import wasi_snapshot_preview1 random_get
func randomGet(to []byte) Status { return Unsupported }
