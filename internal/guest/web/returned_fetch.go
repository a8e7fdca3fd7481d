package web

import "pulse/internal/guest/js"

// This file serves `helper(ctx).json()`, where the helper returns a fetch.

// WantFetch asks the function that is called next to return its fetch unsent. Making any other promise ends the wish.
func WantFetch(wanted bool) { Current.wantsFetch = wanted }

// FetchWanted reports whether the wish stands.
func FetchWanted() bool { return Current.wantsFetch }

// Unsent stands for the response of a fetch until Read takes the fetch from it.
//
//pulse:noinline
func Unsent(fetch *Op) js.Value {
	response := newMessage(&FetchedClass, 0, "", "")
	response.reader = fetch
	return response.Value()
}

// isUnsent tells what Unsent made from a response, which has a status.
func (m *Message) isUnsent() bool { return m.Status == 0 }

// TakeFetch gives the result of that call, and puts back the wish from before it.
func TakeFetch(result js.Value, before bool) js.Value {
	madePromise := !Current.wantsFetch
	WantFetch(before)
	if madePromise {
		js.ThrowTypeError("A promise must be awaited before its body is read")
	}
	return result
}
