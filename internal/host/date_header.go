package host

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/valyala/fasthttp"
)

var noDefaultDate = sync.OnceValue(func() []int {
	field, _ := reflect.TypeFor[fasthttp.ResponseHeader]().FieldByName("noDefaultDate")
	return field.Index
})

// addDate sends the app's or the origin's date in place of the server's. fasthttp drops a date that is
// added as a header but keeps one that was a trailer, and its switch for one response is private.
func addDate(header *fasthttp.ResponseHeader, value string) {
	*(*bool)(unsafe.Pointer(reflect.ValueOf(header).Elem().FieldByIndex(noDefaultDate()).UnsafeAddr())) = true
	_ = header.AddTrailer("date")
	header.Add("date", value)
	header.Del(fasthttp.HeaderTrailer)
}
