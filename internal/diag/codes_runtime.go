package diag

// Codes for failures while a request is handled.
const (
	SchemaDecode           Code = "PULSE_SCHEMA_DECODE"
	SchemaJSONMalformed    Code = "PULSE_SCHEMA_JSON_MALFORMED"
	BodyDecode             Code = "PULSE_BODY_DECODE"
	RequestBodyInvalidUTF8 Code = "PULSE_REQUEST_BODY_INVALID_UTF8"
	FetchURLInvalid        Code = "PULSE_FETCH_URL_INVALID"
	BodyTooLarge           Code = "PULSE_BODY_TOO_LARGE"
	SchemaContentType      Code = "PULSE_SCHEMA_CONTENT_TYPE"
	SchemaEncode           Code = "PULSE_SCHEMA_ENCODE"
	ResponseEncode         Code = "PULSE_RESPONSE_ENCODE"
	SecretMissing          Code = "PULSE_SECRET_MISSING"
	LimitExceeded          Code = "PULSE_LIMIT_EXCEEDED"
	FetchNetwork           Code = "PULSE_FETCH_NETWORK"
	StoreUnavailable       Code = "PULSE_STORE_UNAVAILABLE"
	FetchTimeout           Code = "PULSE_FETCH_TIMEOUT"
	ContinuationExpired    Code = "PULSE_CONTINUATION_EXPIRED"
	Overloaded             Code = "PULSE_OVERLOADED"
	ModuleCodeFailed       Code = "PULSE_MODULE_CODE_FAILED"
)

var runtimeEntries = []Entry{
	{
		Code: SchemaDecode, Exit: ExitRuntime, Status: 400, ErrorName: "SchemaDecodeError",
		Title:  "A body does not match its schema",
		Remedy: "Send the member that the message names with the expected type, or widen the schema.",
	},
	{
		Code: SchemaJSONMalformed, Exit: ExitRuntime, Status: 400, ErrorName: "SchemaDecodeError",
		Title:  "A body read with a schema is not JSON",
		Remedy: "Send well-formed JSON that nests at most 256 deep.",
	},
	{
		Code: BodyDecode, Exit: ExitRuntime, Status: 400, ErrorName: "BodyDecodeError",
		Title:  "A body is not JSON",
		Remedy: "Send well-formed JSON that nests at most 256 deep, or read the body with text().",
	},
	{
		Code: RequestBodyInvalidUTF8, Exit: ExitRuntime, Status: 400, ErrorName: "BodyDecodeError",
		Title:  "A body is not UTF-8",
		Remedy: "Send UTF-8 text, or pass binary data on with ctx.req.body().",
	},
	{
		Code: FetchURLInvalid, Exit: ExitRuntime, Status: 400, ErrorName: "FetchRequestError",
		Title:  "A fetch has an invalid URL or header",
		Remedy: "Fetch an absolute http or https URL with no credentials or dot segment, on one of the profile's origins. Keep line breaks out of headers.",
	},
	{
		Code: BodyTooLarge, Exit: ExitRuntime, Status: 413, ErrorName: "BodyTooLargeError",
		Title:  "A body is too large to read",
		Remedy: "Raise limits.bodyBytes or schemas.maxBytes, or stream the body through as an opaque handle.",
	},
	{
		Code: SchemaContentType, Exit: ExitRuntime, Status: 415, ErrorName: "SchemaDecodeError",
		Title:  "A body read with a schema has the wrong content type",
		Remedy: "Send Content-Type: application/json, or change schemas.contentTypePolicy.",
	},
	{
		Code: SchemaEncode, Exit: ExitRuntime, Status: 500, ErrorName: "SchemaEncodeError",
		Title:  "A value does not match the schema it is written with",
		Remedy: "Give the member that the message names the expected type, or widen the schema.",
	},
	{
		Code: ResponseEncode, Exit: ExitRuntime, Status: 500, ErrorName: "ResponseEncodeError",
		Title:  "A response has an invalid status or header",
		Remedy: "Use an integer status from 200 to 599, and header names and values with no line break.",
	},
	{
		Code: SecretMissing, Exit: ExitRuntime, Status: 500, ErrorName: "BindingError",
		Title:  "A secret is unset or empty",
		Remedy: "Set it in .env or dev.secrets locally and in the environment or secret store in production, or read it with { optional: true }.",
	},
	{
		Code: LimitExceeded, Exit: ExitRuntime, Status: 500,
		Title:  "A request ran out of steps, memory or call depth",
		Remedy: "Bound the loop or the recursion, or raise limits.steps or limits.memoryBytes.",
	},
	{
		Code: FetchNetwork, Exit: ExitRuntime, Status: 502, ErrorName: "FetchNetworkError",
		Title:  "An origin cannot be reached",
		Remedy: "Check the origin, or catch the error. In a test, add a fixture for the URL to the case's fetches.",
	},
	{
		Code: StoreUnavailable, Exit: ExitRuntime, Status: 503, ErrorName: "BindingError",
		Title:  "A store is missing, down or rate-limited",
		Remedy: "Check that the store exists, is bound to the app, and can be reached.",
	},
	{
		Code: FetchTimeout, Exit: ExitRuntime, Status: 504, ErrorName: "FetchTimeoutError",
		Title:  "An origin did not answer in time",
		Remedy: "Raise the fetch's timeoutMs, or catch the error and answer without that origin.",
	},
	{
		Code: ContinuationExpired, Exit: ExitRuntime, Status: 504, ErrorName: "ContinuationExpiredError",
		Title:  "A request took longer than its limit",
		Remedy: "Run slow effects together with ctx.parallel, or raise limits.durationMs.",
	},
	{
		Code: Overloaded, Exit: ExitRuntime, Status: 503,
		Title:  "The server has too many requests in flight, or they hold too much memory",
		Remedy: "Retry shortly. If it lasts, give slow fetches a timeoutMs, or run more servers.",
	},
	{
		Code: ModuleCodeFailed, Exit: ExitRuntime,
		Title:  "The code that runs before any request threw an error or passed a limit",
		Remedy: "Fix the top-level statement that the message names, or move its work into a handler.",
	},
}
