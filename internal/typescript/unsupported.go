package typescript

// unsupportedSyntax is syntax that only the JavaScript targets take.
type unsupportedSyntax struct{ name, wayOut string }

var (
	decorator        = unsupportedSyntax{"a decorator", "Wrap the function in a call, and register routes with app.get and its siblings."}
	computedField    = unsupportedSyntax{"a class field with a computed name", "Assign it in the constructor."}
	accessorField    = unsupportedSyntax{"an `accessor` field", "Write a plain field, or a getter and a setter."}
	usingDeclaration = unsupportedSyntax{"a `using` declaration", "Clean up in a `finally` block."}
	forAwait         = unsupportedSyntax{"`for await`", "Write a plain loop, and await inside it."}
	generator        = unsupportedSyntax{"a generator", "Return an array, or take a callback."}
	yield            = unsupportedSyntax{"`yield`", generator.wayOut}
	importMeta       = unsupportedSyntax{"`import.meta`", "Read settings with ctx.config."}
	bigInt           = unsupportedSyntax{"a BigInt", "Use a number, which is exact up to 2 ** 53, or a string."}
)
