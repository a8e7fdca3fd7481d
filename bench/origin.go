package main

import (
	"fmt"
	"os"

	"github.com/valyala/fasthttp"
)

const jsonType = "application/json; charset=utf-8"

// playRole serves constant replies: those of the apps' origin, or hello with no framework.
func playRole(role string) error {
	var handler fasthttp.RequestHandler
	switch role {
	case "fasthttp":
		handler = func(ctx *fasthttp.RequestCtx) {
			ctx.SetContentType(jsonType)
			ctx.SetBodyString(`{"message":"Hello, World!"}`)
		}
	case "origin":
		documents := originDocuments()
		handler = func(ctx *fasthttp.RequestCtx) {
			if document, ok := documents[string(ctx.Path())]; ok {
				ctx.SetContentType(jsonType)
				ctx.Response.SetBodyRaw(document)
			} else {
				ctx.NotFound()
			}
		}
	default:
		return fmt.Errorf("there is no role %q", role)
	}
	server := fasthttp.Server{Handler: handler, ReadBufferSize: 16 << 10, NoDefaultServerHeader: true}
	return server.ListenAndServe("127.0.0.1:" + os.Getenv("PORT"))
}
