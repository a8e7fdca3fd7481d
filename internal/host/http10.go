package host

import (
	"net"
	"time"

	"github.com/valyala/fasthttp"
)

// HTTP/1.0, which nginx speaks to a server by default, has no chunks: a body of unknown length ends
// with the connection. fasthttp would send chunks all the same, so such a response is written here.

// flushEachResponse keeps a pipelined response from waiting in fasthttp's buffer, which sendUntilClose goes past.
func flushEachResponse(ctx *fasthttp.RequestCtx) {
	_ = ctx.SetWriteDeadline(time.Now().Add(turnTimeout))
}

func (x *Exchange) sendUntilClose() {
	ctx, conn := x.ctx, x.ctx.Conn()
	stream := (*responseStream)(x)
	defer stream.Close()
	ctx.HijackSetNoResponse(true)
	ctx.Hijack(func(net.Conn) {})
	ctx.Response.Header.SetConnectionClose()
	_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, err := conn.Write(ctx.Response.Header.Header())
	if err == nil && !ctx.IsHead() {
		_, err = copyStream(conn, stream)
	}
	// Only a reset tells the client that the body is not whole.
	if client, isClient := conn.(*clientConn); isClient && err != nil {
		_ = client.SetLinger(0)
		_ = client.TCPConn.Close()
	}
}
