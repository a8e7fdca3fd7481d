package wasm

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// SizeOf gives the size of a guest type in Wasm, where int, pointers and
// functions take 4 bytes, and strings and slices an address and a length.
func SizeOf[T any]() int {
	size, _ := measure(reflect.TypeFor[T]())
	return size
}

// OffsetOf gives the offset in Wasm of a field of a guest struct. The field may
// be promoted or unexported, or a path such as "Object.Slots". It panics if
// there is no such field.
func OffsetOf[T any](path string) int {
	t, offset := reflect.TypeFor[T](), 0
	for name := range strings.SplitSeq(path, ".") {
		field, ok := t.FieldByName(name)
		if !ok {
			panic(fmt.Sprintf("wasm: %v has no field %s", t, name))
		}
		for _, i := range field.Index {
			offsets, _, _ := measureStruct(t)
			offset += offsets[i]
			t = t.Field(i).Type
		}
	}
	return offset
}

func measure(t reflect.Type) (size, align int) {
	switch t.Kind() {
	case reflect.Int, reflect.Uint, reflect.Uintptr, reflect.Pointer, reflect.UnsafePointer, reflect.Func:
		return wordSize, wordSize
	case reflect.String, reflect.Slice:
		return 2 * wordSize, wordSize
	case reflect.Array:
		size, align = measure(t.Elem())
		return size * t.Len(), align
	case reflect.Struct:
		_, size, align = measureStruct(t)
		return size, align
	}
	return int(t.Size()), int(t.Size())
}

func measureStruct(t reflect.Type) (offsets []int, size, align int) {
	offsets, align = make([]int, t.NumField()), 1
	for i := range offsets {
		fieldSize, fieldAlign := measure(t.Field(i).Type)
		offsets[i] = alignUp(size, fieldAlign)
		size, align = offsets[i]+fieldSize, max(align, fieldAlign)
	}
	return offsets, alignUp(size, align), align
}

func alignUp(n, align int) int { return (n + align - 1) / align * align }

// Ref gives a pointer that stands for a symbol in the values given to Static and Set.
func Ref[T any](m *Module, symbol string) *T {
	p := new(T)
	m.pointees[p] = symbol
	return p
}

// Static defines 8-aligned data that holds a Go value of a guest type, and
// further data for its strings, slices and pointers. Functions must be nil:
// set those, and tagged values, with PutAddress and OffsetOf.
func (m *Module) Static(name string, value any) *Data {
	return m.static(name, reflect.ValueOf(value))
}

func (m *Module) static(name string, v reflect.Value) *Data {
	size, _ := measure(v.Type())
	d := m.Data(name, size, 8)
	m.put(d, 0, v)
	return d
}

// Set replaces the initial value of a variable of the library.
func (m *Module) Set(symbol string, value any) {
	v := reflect.ValueOf(value)
	size, _ := measure(v.Type())
	d := &Data{Name: symbol, Size: size, Align: 8}
	m.put(d, 0, v)
	switch old := m.Lookup(symbol).(type) {
	case *Data:
		if old.Size != size {
			m.failf("%s has %d bytes, but a %T has %d", symbol, old.Size, value, size)
		}
		m.definitions[symbol] = d
	case *Global:
		if (old.Type == I32) != (size <= wordSize) || (old.Type == F64) != v.CanFloat() {
			m.failf("%s cannot hold a %T", symbol, value)
		}
		g := &Global{Name: symbol, Type: old.Type, Value: int64(scalarBits(v))}
		if len(d.Relocations) > 0 {
			g.Symbol = d.Relocations[0].Symbol
		}
		m.definitions[symbol] = g
	default:
		m.failf("%s is not a variable", symbol)
	}
}

func scalarBits(v reflect.Value) uint64 {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return math.Float64bits(v.Float())
	case v.Kind() == reflect.Bool && v.Bool():
		return 1
	}
	return 0
}

func (m *Module) put(d *Data, offset int, v reflect.Value) {
	if v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.String:
		d.PutText(offset, v.String())
	case reflect.Struct:
		offsets, _, _ := measureStruct(v.Type())
		for i, fieldOffset := range offsets {
			m.put(d, offset+fieldOffset, v.Field(i))
		}
	case reflect.Array:
		m.putElements(d, offset, v)
	case reflect.Slice:
		size, align := measure(v.Type().Elem())
		elements := m.Data(m.anonymousName(), size*v.Len(), align)
		m.putElements(elements, 0, v)
		d.PutAddress(offset, elements.Name, 0).Put(offset+wordSize, wordSize, uint64(v.Len()))
	case reflect.Pointer:
		// An unexported field does not give up its pointer through Interface.
		p := reflect.NewAt(v.Type().Elem(), v.UnsafePointer()).Interface()
		if m.pointees[p] == "" {
			m.pointees[p] = m.anonymousName()
			m.static(m.pointees[p], v.Elem())
		}
		d.PutAddress(offset, m.pointees[p], 0)
	case reflect.Func, reflect.UnsafePointer, reflect.Map, reflect.Interface, reflect.Chan:
		m.failf("%s holds a %v, which has no static form", d.Name, v.Type())
	default:
		size, _ := measure(v.Type())
		d.Put(offset, size, scalarBits(v))
	}
}

func (m *Module) putElements(d *Data, offset int, v reflect.Value) {
	size, _ := measure(v.Type().Elem())
	for i := range v.Len() {
		m.put(d, offset+i*size, v.Index(i))
	}
}

func (m *Module) anonymousName() string {
	m.anonymous++
	return "static." + strconv.Itoa(m.anonymous)
}
