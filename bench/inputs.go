package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
)

const signingKey = "a key that only this benchmark uses"

type object = map[string]any

// vocabulary is the words that an input's text is made of.
type vocabulary []string

var plain = vocabulary{"steel", "kettle", "with", "a", "walnut", "handle", "for", "the", "morning", "light", "durable", "compact", "and"}

// text gives count words, which depend on the seed alone.
func (v vocabulary) text(seed, count int) string {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(count)))
	return strings.Join(times(count, func(int) string { return v[random.IntN(len(v))] }), " ")
}

func times[T any](count int, item func(n int) T) []T {
	items := make([]T, count)
	for n := range items {
		items[n] = item(n)
	}
	return items
}

// encode writes JSON as JavaScript does, with < and > left alone.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(text.Bytes())
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // It cannot fail.
	return data
}

func sku(n int) string { return fmt.Sprintf("SKU-%05d", n*37) }

func price(n int) float64 { return float64(n*7919%20000+99) / 100 }

func product(n int, words vocabulary) object {
	return object{
		"sku": sku(n), "title": words.text(n, 4), "description": words.text(n, 18),
		"price": price(n), "stock": n * 13 % 250, "active": n%5 != 0, "tags": []string{words.text(n, 1), words.text(n+1, 1)},
		"size": object{"width": n%40 + 1, "height": n%25 + 3},
	}
}

// catalogue is 60 KB.
func catalogue() []byte {
	return encode(object{"id": "spring", "owner": object{"name": "Ada", "since": 2019}, "products": times(222, func(n int) object { return product(n, plain) })})
}

// order is 1 KB.
func order() []byte {
	return encode(object{
		"id":       "ord_8c1f42",
		"customer": object{"name": "Ada Lovelace", "email": "ada@example.com"},
		"address":  object{"street": "12 Analytical Row", "city": "Uppsala", "country": "SE"},
		"lines": times(9, func(n int) object {
			return object{"sku": sku(n), "title": plain.text(n, 4), "quantity": n%4 + 1, "price": price(n)}
		}),
		"note": plain.text(1, 16),
	})
}

// originDocuments gives the origin's reply for each path.
func originDocuments() map[string][]byte {
	documents := map[string][]byte{
		"/users/123": encode(object{"id": 123, "name": "Ada", "email": "ada@example.com"}),
		"/stats/123": encode(object{"score": 42, "visits": 1093}),
		"/flags/123": encode(object{"enabled": true}),
	}
	shopDocuments(documents, "small", 6, 0, plain)
	shopDocuments(documents, "foreign", 150, 0, foreign)
	shopDocuments(documents, "floats", 30, 25, plain)
	return documents
}
