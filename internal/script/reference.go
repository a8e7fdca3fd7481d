package script

import "github.com/dop251/goja"

// Reference is the value of scope.config(name) or scope.secret(name): a name, never what it is bound to.
type Reference struct {
	// Kind is "config" or "secret".
	Kind string `json:"kind"`
	Name string `json:"name"`
}

func (m *Module) scope() goja.Value {
	scope := m.vm.NewObject()
	for _, kind := range []string{"config", "secret"} {
		rethrow(scope.Set(kind, func(call goja.FunctionCall) goja.Value {
			name, _ := call.Argument(0).Export().(string)
			if name == "" {
				panic(m.vm.NewTypeError("scope.%s needs a name", kind))
			}
			return m.vm.ToValue(Reference{Kind: kind, Name: name})
		}))
	}
	return scope
}

// References returns each reference at or under the value, by its path.
func (v Value) References() map[string]Reference {
	found := map[string]Reference{}
	v.collectReferences(found, map[*goja.Object]bool{})
	return found
}

func (v Value) collectReferences(found map[string]Reference, seen map[*goja.Object]bool) {
	if reference, ok := v.Reference(); ok {
		found[v.Path()] = reference
		return
	}
	object, ok := v.value.(*goja.Object)
	if !ok || seen[object] {
		return
	}
	seen[object] = true
	for _, key := range object.Keys() {
		v.Get(key).collectReferences(found, seen)
	}
}
