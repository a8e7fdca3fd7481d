package openapi

import (
	"encoding/json"
	"strconv"
)

// object is a JSON object that keeps its members in the order in which they are set.
type object struct {
	keys   []string
	values map[string]any
}

func newObject() *object { return &object{values: map[string]any{}} }

func (o *object) set(key string, value any) *object {
	if _, known := o.values[key]; !known {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
	return o
}

// child returns the object under a key, which it adds if need be.
func (o *object) child(key string) *object {
	child, known := o.values[key].(*object)
	if !known {
		child = newObject()
		o.set(key, child)
	}
	return child
}

func (o *object) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, key := range o.keys {
		if i > 0 {
			text = append(text, ',')
		}
		name, _ := json.Marshal(key) // A string always has a JSON form.
		value, err := json.Marshal(o.values[key])
		if err != nil {
			return nil, err
		}
		text = append(append(append(text, name...), ':'), value...)
	}
	return append(text, '}'), nil
}

// names hands out names that differ, by numbering the repeats.
type names map[string]int

func (n names) claim(wanted string) string {
	name := wanted
	for n[name] > 0 {
		n[wanted]++
		name = wanted + "_" + strconv.Itoa(n[wanted])
	}
	n[name] = 1
	return name
}
