package lower

import (
	"slices"
	"unicode/utf8"

	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// operationCall is one operation at one site, with its operands lowered. Each must be used once, and in order.
type operationCall struct {
	*emitter
	site     *site
	op       *operation
	receiver *plan.Expr
	args     []*plan.Expr
}

// call calls a guest function that does not need the receiver.
func (c *operationCall) call(function string, args ...*plan.Expr) *plan.Expr {
	if c.op.effect != nil {
		args = slices.Concat([]*plan.Expr{integer(c.site.effects[0])}, args)
	}
	return c.after(c.receiver, runtime(function, args...))
}

func (c *operationCall) arg(index int) *plan.Expr {
	if index >= len(c.args) {
		return undefined
	}
	return c.args[index]
}

func (c *operationCall) written(index int) tree.Expr { return argument(c.site.call, index) }

// withOptions picks the guest function that links less when the argument at an index is left out.
func withOptions(index int, without, with string) func(*operationCall) *plan.Expr {
	return func(c *operationCall) *plan.Expr {
		if c.written(index) == nil {
			return c.call(without, c.args...)
		}
		return c.call(with, c.args...)
	}
}

func withName(function string) func(*operationCall) *plan.Expr {
	return func(c *operationCall) *plan.Expr {
		name, _ := constantText(c.written(0))
		return c.call(function, slices.Concat([]*plan.Expr{text(name)}, c.args[1:])...)
	}
}

func withReceiver(function string) func(*operationCall) *plan.Expr {
	return func(c *operationCall) *plan.Expr {
		return runtime(function, slices.Concat([]*plan.Expr{integer(c.site.effects[0]), c.receiver}, c.args)...)
	}
}

func withCodec(codec plan.Op, function string) func(*operationCall) *plan.Expr {
	return func(c *operationCall) *plan.Expr {
		if id, ok := constantName(c.written(1)); ok {
			return c.call(function, c.arg(0), node(codec, id))
		}
		return c.call(function+"Dynamic", c.args...)
	}
}

func buildLog(c *operationCall) *plan.Expr {
	level := logLevels[c.op.name]
	if level > c.Settings.Reporting {
		return undefined
	}
	return c.call("web.WriteLog", slices.Concat([]*plan.Expr{integer(level)}, c.args)...)
}

func buildFetch(c *operationCall) *plan.Expr {
	op := c.fetch()
	if c.site.passes {
		return runtime("web.Pass", op)
	}
	if c.site.reader == nil {
		return runtime("web.AsResponse", op)
	}
	return op
}

func (c *operationCall) fetch() *plan.Expr {
	options, plain := literalMembers(c.written(1))
	id, constant := constantName(options["schema"])
	if plain && len(c.args) == 2 && isString(c.args[0]) {
		if op := withReadyOptions(c.fetchURL(c.args[:1]), c.args[1]); op != nil {
			return op
		}
	}
	switch {
	case c.written(1) == nil:
		return c.fetchURL(c.args)
	case plain && options["json"] == nil:
		return c.call("web.FetchWith", c.args...)
	case plain && options["schema"] == nil:
		return c.call("web.FetchJSON", c.arg(0), c.arg(1), node(plan.Symbol, "web.PlainJSON"))
	case constant:
		return c.call("web.FetchSchema", c.arg(0), c.arg(1), node(plan.Encoder, id))
	}
	return c.call("web.FetchDynamic", c.args...)
}

// fetchURL is a fetch without options.
func (c *operationCall) fetchURL(args []*plan.Expr) *plan.Expr {
	if len(args) == 1 && args[0].Op == plan.String && isReadyURL(args[0].Text, c.Settings.Origins) {
		return c.call("web.FetchNormal", args...)
	}
	return c.call("web.Fetch", args...)
}

// noEffect is the number of an operation that only reads a body.
const noEffect = -1

func buildRead(c *operationCall) *plan.Expr {
	if c.op.role == flow.Request && len(c.site.operations) == 1 {
		return c.readAs(c.call("web.ReadRequest", integer(noEffect)))
	}
	return c.readAs(runtime("web.Read", integer(noEffect), c.receiver))
}

// readAs makes a fetch or a read give its body as text or as JSON.
func (c *operationCall) readAs(op *plan.Expr) *plan.Expr {
	id, constant := constantName(c.written(0))
	switch {
	case c.op.name == "text":
		return runtime("web.AsText", slices.Concat([]*plan.Expr{op}, c.args)...)
	case c.written(0) == nil:
		return runtime("web.AsJSON", op)
	case constant:
		return runtime("web.AsSchema", op, integer(slices.Index(c.Schemas.SchemaIDs(), id)), node(plan.Decoder, id))
	}
	return runtime("web.AsDynamic", op, c.arg(0))
}

// constantStatus reads options that are only a valid constant status, besides a constant schema.
func constantStatus(options map[string]tree.Expr) (int, bool) {
	status, ok := 200, true
	for name, value := range options {
		if name == "status" {
			status, ok = constantInteger(value)
		} else if _, constant := constantName(value); name != "schema" || !constant {
			return 0, false
		}
	}
	return status, ok && status >= 200 && status <= 599
}

func buildText(c *operationCall) *plan.Expr {
	options, plain := literalMembers(c.written(1))
	status, simple := constantStatus(options)
	if id, ok := constantName(c.written(1)); ok {
		response, _ := c.Schemas.Response(id)
		status, plain = response.Status, true
	}
	switch {
	case c.written(1) == nil:
		return c.textResponse(c.args)
	case plain && simple:
		return runtime("web.Status", c.textResponse(c.args[:1]), integer(status))
	case plain:
		return c.call("web.TextWith", c.args...)
	}
	return c.call("web.TextDynamic", c.replyArguments()...)
}

// replyArguments gives the arguments of ctx.text or ctx.json, whose options may be a fetched response.
func (c *operationCall) replyArguments() []*plan.Expr {
	if options := c.flow.Of(c.written(1)); !options.May(flow.Response) && !options.May(flow.Opaque) {
		return c.args
	}
	return slices.Concat(c.args[:1], []*plan.Expr{runtime("web.AsOptions", c.args[1])}, c.args[2:])
}

// textResponse links no conversion for a constant without surrogates, which is UTF-8 already.
func (c *operationCall) textResponse(args []*plan.Expr) *plan.Expr {
	if len(args) == 1 && args[0].Op == plan.String && utf8.ValidString(args[0].Text) {
		return c.call("web.ConstantText", args...)
	}
	return c.call("web.Text", args...)
}

func buildJSON(c *operationCall) *plan.Expr {
	options, plain := literalMembers(c.written(1))
	status, simple := constantStatus(options)
	id, named := constantName(options["schema"])
	if name, ok := constantName(c.written(1)); ok {
		response, _ := c.Schemas.Response(name)
		id, named, status = response.Schema, true, response.Status
	}
	encoder := node(plan.Encoder, id)
	switch {
	case c.written(1) == nil:
		return c.call("web.JSON", c.args...)
	case named && simple:
		return c.call("web.JSONCase", c.arg(0), encoder, integer(status))
	case named:
		return c.call("web.JSONAs", c.arg(0), encoder, integer(200), c.arg(1))
	case !plain || options["schema"] != nil:
		return c.call("web.JSONDynamic", c.replyArguments()...)
	case simple:
		return runtime("web.Status", c.call("web.JSON", c.arg(0)), integer(status))
	}
	return c.call("web.JSONWith", c.args...)
}
