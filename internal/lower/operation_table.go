package lower

import (
	"pulse/internal/builtin"
	"pulse/internal/flow"
	"pulse/internal/plan"
)

// operation is one member of a capability.
type operation struct {
	role flow.Role
	// name is empty where the capability is itself called.
	name string
	// runtime is the guest's function, which takes the arguments as they are; an effect's number goes first.
	runtime string
	// build, if set, makes the expression in place of runtime.
	build func(*operationCall) *plan.Expr
	// check refuses the arguments that cannot be lowered.
	check func(*lowering, *site)
	// effect is set for an effect, and readsBody for the other operations that must be awaited.
	effect    *plan.EffectType
	readsBody bool
	// property marks a member that is read, not called.
	property   bool
	capability string
	// reads and replies say how the operation shows in plan.Entry.
	reads, replies string

	// The rest is for an intrinsic or a package's effect, which have no role: the name in messages,
	// where the values go, and what the lowerer made of the call.
	label     string
	flow      flow.Intrinsic
	described *plan.Effect
}

func (op *operation) suspends() bool { return op.effect != nil || op.readsBody || op == parallel }

var (
	fetch    = &operation{role: flow.Context, name: "fetch", effect: &plan.Fetch, build: buildFetch, check: checkFetch}
	parallel = &operation{role: flow.Context, name: "parallel"}
	param    = &operation{role: flow.Context, name: "param", runtime: "web.Param"}
	next     = &operation{role: flow.Next, build: withOptions(0, "web.Next", "web.NextError")}
)

// operations is the API of the context. The other members of a fetched response are ordinary built-ins.
var operations = append(storeOperations(), []*operation{
	fetch, parallel, param, next,
	{role: flow.Context, name: "json", build: buildJSON, check: checkJSON, capability: "response.json", replies: "json"},
	{role: flow.Context, name: "text", build: buildText, check: checkReplyOptions, capability: "response.text", replies: "text"},
	{role: flow.Context, name: "response", runtime: "web.Response", check: checkResponse, capability: "response.custom", replies: "response"},
	{role: flow.Context, name: "redirect", build: withOptions(1, "web.Redirect", "web.RedirectWith"), capability: "response.custom", replies: "redirect"},
	{role: flow.Context, name: "header", build: withOptions(2, "web.Header", "web.HeaderWith")},
	{role: flow.Context, name: "encodeJson", build: withCodec(plan.Encoder, "web.EncodeJSON"), check: checkSchemaAt(1, true)},
	{role: flow.Context, name: "decodeJson", build: withCodec(plan.Decoder, "web.DecodeJSON"), check: checkSchemaAt(1, true)},

	{role: flow.Request, name: "method", runtime: "web.Method", property: true},
	{role: flow.Request, name: "url", runtime: "web.URL", property: true},
	{role: flow.Request, name: "path", runtime: "web.Path", property: true},
	{role: flow.Request, name: "headers", runtime: "web.RequestHeaders", property: true},
	{role: flow.Request, name: "header", runtime: "web.RequestHeader", reads: "header"},
	{role: flow.Request, name: "query", runtime: "web.Query", reads: "query"},
	{role: flow.Request, name: "queries", runtime: "web.Queries", reads: "queries"},
	{role: flow.Request, name: "cookie", runtime: "web.Cookie", reads: "cookie"},
	{role: flow.Request, name: "body", runtime: "web.RequestBody", capability: "request.body", reads: "body"},
	{role: flow.Request, name: "text", build: buildRead, readsBody: true, capability: "request.text", reads: "text"},
	{role: flow.Request, name: "json", build: buildRead, check: checkSchemaAt(0, false), readsBody: true, capability: "request.json", reads: "json"},
	{role: flow.Response, name: "text", build: buildRead, readsBody: true},
	{role: flow.Response, name: "json", build: buildRead, check: checkSchemaAt(0, false), readsBody: true},

	{role: flow.State, name: "get", runtime: "web.StateGet"},
	{role: flow.State, name: "set", runtime: "web.StateSet"},
	{role: flow.Log, name: "error", build: buildLog},
	{role: flow.Log, name: "warn", build: buildLog},
	{role: flow.Log, name: "info", build: buildLog},
	{role: flow.Log, name: "debug", build: buildLog},
	{role: flow.Crypto, name: "sha256", runtime: "web.Sha256"},
	{role: flow.Crypto, name: "hmacSha256", runtime: "web.HmacSha256"},
	{role: flow.Crypto, name: "equal", runtime: "web.Equal"},
	{role: flow.Crypto, name: "decodeBase64Url", runtime: "web.DecodeBase64URL"},

	{role: flow.Config, name: "get", effect: &plan.ConfigGet, build: withName("web.ConfigGet"), check: checkBindingName},
	{role: flow.Secret, name: "get", effect: &plan.SecretGet, build: withName("web.SecretGet"), check: checkBindingName},
	{role: flow.Time, name: "now", effect: &plan.TimeNow, runtime: "web.Now"},
	{role: flow.Random, name: "uuid", effect: &plan.RandomUUID, runtime: "web.UUID"},
	{role: flow.KV, build: withName("web.Store"), check: checkBindingName},
}...)

func storeOperations() []*operation {
	var list []*operation
	for _, row := range []struct {
		effect  *plan.EffectType
		runtime string
	}{
		{&plan.KVGet, "web.KVGet"}, {&plan.KVPut, "web.KVPut"}, {&plan.KVDelete, "web.KVDelete"}, {&plan.KVList, "web.KVList"},
		{&plan.KVGetVersioned, "web.KVGetVersioned"}, {&plan.KVInsertIfAbsent, "web.KVInsert"}, {&plan.KVCompareAndSwap, "web.KVSwap"},
	} {
		for _, role := range []flow.Role{flow.KV, flow.Store} {
			list = append(list, &operation{role: role, name: row.effect.Operation, effect: row.effect, build: withReceiver(row.runtime)})
		}
	}
	return list
}

// capability says how a role is spelled in messages, and how the guest represents it: as one object, or a class.
type capability struct{ title, object, class string }

var capabilities = map[flow.Role]capability{
	flow.Context:  {title: "ctx", object: "web.Context"},
	flow.Request:  {title: "ctx.req", object: "web.Req"},
	flow.State:    {title: "ctx.state", object: "web.State"},
	flow.Log:      {title: "ctx.log", object: "web.Log"},
	flow.Crypto:   {title: "ctx.crypto", object: "web.Crypto"},
	flow.Config:   {title: "ctx.config", object: "web.Config"},
	flow.Secret:   {title: "ctx.secret", object: "web.Secret"},
	flow.Time:     {title: "ctx.time", object: "web.Time"},
	flow.Random:   {title: "ctx.random", object: "web.Random"},
	flow.KV:       {title: "ctx.kv", object: "web.KV"},
	flow.Next:     {title: "next", object: "web.NextFunction"},
	flow.Store:    {title: "A KV store", class: "web.StoreClass"},
	flow.Response: {title: "A fetched response", class: "web.FetchedClass"},
	flow.Opaque:   {title: "An opaque response", class: "web.FetchedClass"},
	flow.Body:     {title: "An opaque body", class: "web.BodyClass"},
}

func findOperation(role flow.Role, name string) *operation {
	for _, op := range operations {
		if op.role == role && op.name == name {
			return op
		}
	}
	return nil
}

var logLevels = map[string]int{"error": 1, "warn": 2, "info": 3, "debug": 4}

func (op *operation) title() string {
	title := capabilities[op.role].title
	switch {
	case op.label != "":
		return op.label + "()"
	case op.name == "":
		return title + "()"
	case capabilities[op.role].class != "":
		return "." + op.name + "()"
	}
	return title + "." + op.name + "()"
}

func memberNames(role flow.Role) []string {
	var names []string
	for _, op := range operations {
		if op.role == role && op.name != "" {
			names = append(names, op.name)
		}
	}
	switch role {
	case flow.Context:
		names = append(names, flow.PartNames()...)
	case flow.Response, flow.Opaque:
		names = append(names, builtin.MemberNames("FetchResponse")...)
	}
	return names
}
