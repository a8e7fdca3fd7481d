// Package iterator has the method that all built-in iterators share.
package iterator

import "pulse/internal/guest/js"

var (
	resultKeys  = [2]*js.String{js.Lit("value"), js.Lit("done")}
	resultShape = js.Shape{Keys: resultKeys[:]}
)

// Next is an iterator's `next`.
//
//pulse:method Iterator.next
func Next(it *js.Iterator) js.Value {
	value := it.Advance()
	result := js.NewObject(&resultShape)
	result.Slots[0], result.Slots[1] = value.Or(js.Undefined), js.Bool(value == js.Hole)
	return result.Value()
}
