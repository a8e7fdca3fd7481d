package diag

// Codes for source that is refused at compile time.
const (
	ProjectCompileFailed                 Code = "PULSE_PROJECT_COMPILE_FAILED"
	SyntaxError                          Code = "PULSE_SYNTAX_ERROR"
	TypeError                            Code = "PULSE_TYPE_ERROR"
	ImportUnresolved                     Code = "PULSE_IMPORT_UNRESOLVED"
	NameUnknown                          Code = "PULSE_NAME_UNKNOWN"
	EntryInvalid                         Code = "PULSE_ENTRY_INVALID"
	ContextMemberUnknown                 Code = "PULSE_CONTEXT_MEMBER_UNKNOWN"
	PackageSubpathUnsupported            Code = "PULSE_PACKAGE_SUBPATH_UNSUPPORTED"
	PackageCallUnsupported               Code = "PULSE_PACKAGE_CALL_UNSUPPORTED"
	PackageUntrusted                     Code = "PULSE_PACKAGE_UNTRUSTED"
	GripPublishRequired                  Code = "PULSE_GRIP_PUBLISH_REQUIRED"
	CanonicalAmbientAuthorityUnsupported Code = "PULSE_CANONICAL_AMBIENT_AUTHORITY_UNSUPPORTED"
	CanonicalAmbientFetchUnsupported     Code = "PULSE_CANONICAL_AMBIENT_FETCH_UNSUPPORTED"
	CanonicalNondeterminismUnsupported   Code = "PULSE_CANONICAL_NONDETERMINISM_UNSUPPORTED"
	ParallelObjectLiteralRequired        Code = "PULSE_PARALLEL_OBJECT_LITERAL_REQUIRED"
	ParallelEmpty                        Code = "PULSE_PARALLEL_EMPTY"
	ParallelPropertyStaticRequired       Code = "PULSE_PARALLEL_PROPERTY_STATIC_REQUIRED"
	ParallelKeyStaticRequired            Code = "PULSE_PARALLEL_KEY_STATIC_REQUIRED"
	ParallelKeyUnsupported               Code = "PULSE_PARALLEL_KEY_UNSUPPORTED"
	ParallelKeyDuplicate                 Code = "PULSE_PARALLEL_KEY_DUPLICATE"
	ParallelEffectRequired               Code = "PULSE_PARALLEL_EFFECT_REQUIRED"
	ParallelPositionUnsupported          Code = "PULSE_PARALLEL_POSITION_UNSUPPORTED"
	CanonicalRouterNextNotTerminal       Code = "PULSE_CANONICAL_ROUTER_NEXT_NOT_TERMINAL"
	RouterNextTerminal                   Code = "PULSE_ROUTER_NEXT_TERMINAL"
	RouterTopologyDynamic                Code = "PULSE_ROUTER_TOPOLOGY_DYNAMIC"
	RouterPathInvalid                    Code = "PULSE_ROUTER_PATH_INVALID"
	RouterErrorHandlerEarly              Code = "PULSE_ROUTER_ERROR_HANDLER_EARLY"
	CanonicalRouterParamUnknown          Code = "PULSE_CANONICAL_ROUTER_PARAM_UNKNOWN"
	BindingNameStaticRequired            Code = "PULSE_BINDING_NAME_STATIC_REQUIRED"
	OpaqueBodyUnsupported                Code = "PULSE_OPAQUE_BODY_UNSUPPORTED"
	CanonicalSchemaMissing               Code = "PULSE_CANONICAL_SCHEMA_MISSING"
	SchemaRequired                       Code = "PULSE_SCHEMA_REQUIRED"
	SchemaRegistryInvalid                Code = "PULSE_SCHEMA_REGISTRY_INVALID"
	SchemaTypeUnsupported                Code = "PULSE_SCHEMA_TYPE_UNSUPPORTED"
	CanonicalPromiseUnsupported          Code = "PULSE_CANONICAL_PROMISE_UNSUPPORTED"
	NativeAwaitUnsupported               Code = "PULSE_NATIVE_AWAIT_UNSUPPORTED"
	EffectAwaitRequired                  Code = "PULSE_EFFECT_AWAIT_REQUIRED"
	ContextEscapes                       Code = "PULSE_CONTEXT_ESCAPES"
	NativeImportUnsupported              Code = "PULSE_NATIVE_IMPORT_UNSUPPORTED"
	CanonicalDynamicImportUnsupported    Code = "PULSE_CANONICAL_DYNAMIC_IMPORT_UNSUPPORTED"
	ModuleStateUnsupported               Code = "PULSE_MODULE_STATE_UNSUPPORTED"
	NativeSyntaxUnsupported              Code = "PULSE_NATIVE_SYNTAX_UNSUPPORTED"
	NativeBuiltinUnsupported             Code = "PULSE_NATIVE_BUILTIN_UNSUPPORTED"

	FastlyBackendRequired         Code = "PULSE_FASTLY_BACKEND_REQUIRED"
	FastlyStoreRequired           Code = "PULSE_FASTLY_STORE_REQUIRED"
	ProviderCapabilityUnsupported Code = "PULSE_PROVIDER_CAPABILITY_UNSUPPORTED"
)

var compileEntries = []Entry{
	{
		Code: ProjectCompileFailed, Exit: ExitCompile,
		Title:  "The project does not compile",
		Remedy: "Fix each diagnostic listed. `pulse explain CODE` shows an example.",
	},
	{
		Code: SyntaxError, Exit: ExitCompile,
		Title:  "The source is not valid TypeScript",
		Remedy: "Correct the syntax at the position shown.",
	},
	{
		Code: TypeError, Exit: ExitFailed,
		Title:  "The type checker found a mistake",
		Remedy: "Correct the types at the position shown. A type error does not stop a build; `pulse doctor` reports it.",
	},
	{
		Code: ImportUnresolved, Exit: ExitCompile,
		Title:  "An import cannot be resolved",
		Remedy: "Check the path and the exported name. Install an npm package before importing it.",
	},
	{
		Code: NameUnknown, Exit: ExitCompile,
		Title:  "A name is not declared",
		Remedy: "Declare or import the name, or correct its spelling.",
	},
	{
		Code: EntryInvalid, Exit: ExitCompile,
		Title:  "The entry does not export an application",
		Remedy: "Default-export new Pulse({ auto: true }), new Router() or one async handler from the file that pulse.entry names.",
	},
	{
		Code: ContextMemberUnknown, Exit: ExitCompile,
		Title:  "The context has no such member",
		Remedy: "Use one of the documented members of ctx.",
	},
	{
		Code: PackageSubpathUnsupported, Exit: ExitCompile,
		Title:  "A package subpath is not supported",
		Remedy: "Import from the root of the package, without /pulsewasm.",
	},
	{
		Code: PackageCallUnsupported, Exit: ExitCompile,
		Title:  "A call of a package cannot be lowered",
		Remedy: "Call the function directly, with the arguments that its documentation shows.",
	},
	{
		Code: PackageUntrusted, Exit: ExitCompile,
		Title:  "A package claims a part in compiling",
		Remedy: "Remove the import. Only the packages inside the pulse binary lower their own calls.",
	},
	{
		Code: GripPublishRequired, Exit: ExitCompile,
		Title:  "A broadcast has nowhere to go",
		Remedy: "Set publishEndpoint in the profile's grip, or on Fastly in fastly.bindings.grip.",
	},
	{
		Code: CanonicalAmbientAuthorityUnsupported, Exit: ExitCompile,
		Title:  "A global with access to the host is used",
		Remedy: "Reach the host through ctx: ctx.config, ctx.secret, ctx.log, ctx.crypto and ctx.time.",
	},
	{
		Code: CanonicalAmbientFetchUnsupported, Exit: ExitCompile,
		Title:  "The global fetch is used",
		Remedy: "Call ctx.fetch instead.",
	},
	{
		Code: CanonicalNondeterminismUnsupported, Exit: ExitCompile,
		Title:  "The clock or a random number is read directly",
		Remedy: "Use await ctx.time.now() or await ctx.random.uuid().",
	},
	{
		Code: ParallelObjectLiteralRequired, Exit: ExitCompile,
		Title:  "ctx.parallel needs an object literal",
		Remedy: "Write the object inside the call: ctx.parallel({ key: effect }).",
	},
	{
		Code: ParallelEmpty, Exit: ExitCompile,
		Title:  "ctx.parallel has no members",
		Remedy: "Add an effect, or remove the call.",
	},
	{
		Code: ParallelPropertyStaticRequired, Exit: ExitCompile,
		Title:  "A member of ctx.parallel is not key: effect",
		Remedy: "Write each member as key: effect, with no spread, method, accessor or shorthand.",
	},
	{
		Code: ParallelKeyStaticRequired, Exit: ExitCompile,
		Title:  "A key of ctx.parallel is computed",
		Remedy: "Write the key as a name or a string.",
	},
	{
		Code: ParallelKeyUnsupported, Exit: ExitCompile,
		Title:  "A key of ctx.parallel would not keep its order",
		Remedy: "Use a key that is neither an array index nor __proto__.",
	},
	{
		Code: ParallelKeyDuplicate, Exit: ExitCompile,
		Title:  "A key of ctx.parallel appears twice",
		Remedy: "Give each member a key of its own.",
	},
	{
		Code: ParallelEffectRequired, Exit: ExitCompile,
		Title:  "A member of ctx.parallel is not a fresh effect",
		Remedy: "Start each effect in place, as in key: ctx.fetch(url).json(), and keep other values outside the call.",
	},
	{
		Code: ParallelPositionUnsupported, Exit: ExitCompile,
		Title:  "ctx.parallel is nested",
		Remedy: "Put all the effects in one ctx.parallel.",
	},
	{
		Code: CanonicalRouterNextNotTerminal, Exit: ExitCompile,
		Title:  "next is not returned at once",
		Remedy: "Write return next() or return next(error). To change the response from middleware, stage a header with ctx.header first.",
	},
	{
		Code: RouterNextTerminal, Exit: ExitCompile,
		Title:  "next is awaited",
		Remedy: "Write return next(). Control never comes back to a handler that has passed the request on.",
	},
	{
		Code: RouterTopologyDynamic, Exit: ExitCompile,
		Title:  "A route is not registered statically",
		Remedy: "Register routes in top-level statements, with constant paths. Decide at run time inside the handler.",
	},
	{
		Code: RouterPathInvalid, Exit: ExitCompile,
		Title:  "A route path is not a valid pattern",
		Remedy: "Start the path with /, and build it from literals, :name parameters and at most one trailing *.",
	},
	{
		Code: RouterErrorHandlerEarly, Exit: ExitCompile, Warning: true,
		Title:  "An error handler comes before every route",
		Remedy: "Register it after the routes whose failures it should answer.",
	},
	{
		Code: CanonicalRouterParamUnknown, Exit: ExitCompile,
		Title:  "The route has no such parameter",
		Remedy: "Use a name that the route path declares with :name.",
	},
	{
		Code: BindingNameStaticRequired, Exit: ExitCompile,
		Title:  "A config, secret or store name is not constant",
		Remedy: "Pass a string literal or a constant, so that the build knows which bindings the app needs.",
	},
	{
		Code: OpaqueBodyUnsupported, Exit: ExitCompile,
		Title:  "An opaque body is read or changed",
		Remedy: "Pass the handle on untouched, or read the body with text() or json() instead.",
	},
	{
		Code: CanonicalSchemaMissing, Exit: ExitCompile,
		Title:  "A schema id is not declared",
		Remedy: "Declare the id in the registry that pulse.schema names, or correct its spelling.",
	},
	{
		Code: SchemaRequired, Exit: ExitCompile,
		Title:  "JSON is read or written without a schema",
		Remedy: "Name a schema or a response case, or set pulse.strict to false.",
	},
	{
		Code: SchemaRegistryInvalid, Exit: ExitCompile,
		Title:  "The schema registry cannot be read",
		Remedy: "Default-export defineSchemaRegistry({ schemas: { id: schema<Type>() } }). The module is read, not run, so build it from literals and constants.",
	},
	{
		Code: SchemaTypeUnsupported, Exit: ExitCompile,
		Title:  "A type cannot be a schema",
		Remedy: "Use types that JSON can hold: strings, numbers, booleans, null, arrays, objects and unions of them.",
	},
	{
		Code: CanonicalPromiseUnsupported, Exit: ExitCompile,
		Title:  "Promise is used as a value on the native target",
		Remedy: "Run effects together with ctx.parallel, or choose the javascript target.",
	},
	{
		Code: NativeAwaitUnsupported, Exit: ExitCompile,
		Title:  "The awaited value is not an effect or a project function call",
		Remedy: "Await only effects of ctx and calls of your own functions, or choose the javascript target.",
	},
	{
		Code: EffectAwaitRequired, Exit: ExitCompile,
		Title:  "An effect or async call is not awaited",
		Remedy: "Await or return it at once. Use ctx.parallel to run several effects together.",
	},
	{
		Code: ContextEscapes, Exit: ExitCompile,
		Title:  "The compiler cannot follow ctx, next or an async function",
		Remedy: "Keep it in a variable, a parameter or a named field. Use for...of in place of a callback that awaits.",
	},
	{
		Code: NativeImportUnsupported, Exit: ExitCompile,
		Title:  "An npm or node: module is imported on the native target",
		Remedy: "Move the code you need into the project, or choose the javascript target.",
	},
	{
		Code: CanonicalDynamicImportUnsupported, Exit: ExitCompile,
		Title:  "import() is used on the native target",
		Remedy: "Use an import statement at the top of the file.",
	},
	{
		Code: ModuleStateUnsupported, Exit: ExitCompile,
		Title:  "A handler changes module-level state",
		Remedy: "Keep data for one request in ctx.state, and data that outlives it in ctx.kv.",
	},
	{
		Code: NativeSyntaxUnsupported, Exit: ExitCompile,
		Title:  "The native target does not compile this syntax",
		Remedy: "Rewrite it as the message suggests, or choose the javascript target.",
	},
	{
		Code: NativeBuiltinUnsupported, Exit: ExitCompile,
		Title:  "The native target does not have this built-in",
		Remedy: "Use a supported built-in, or choose the javascript target.",
	},
	{
		Code: FastlyBackendRequired, Exit: ExitCompile,
		Title:  "An origin has no Fastly backend",
		Remedy: "Map the origin in fastly.bindings.backends, or set fastly.bindings.dynamicBackends.",
	},
	{
		Code: FastlyStoreRequired, Exit: ExitCompile,
		Title:  "A store has no Fastly store",
		Remedy: "Map the store in fastly.bindings.kv. An asset folder needs that only when it is too large to embed.",
	},
	{
		Code: ProviderCapabilityUnsupported, Exit: ExitCompile,
		Title:  "The provider lacks a capability that the app needs",
		Remedy: "Avoid the operation, or choose a host and target that have it.",
	},
}
