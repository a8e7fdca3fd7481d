package wasm

// Port is an import or an export, described as WebAssembly.Module.imports and .exports do.
type Port struct {
	Module string `json:"module,omitempty"`
	Name   string `json:"name"`
	Kind   string `json:"kind"`
}

// Imports lists what the module needs of its host.
func (p *Program) Imports() []Port {
	ports := []Port{}
	for _, s := range p.functions[:p.imports] {
		ports = append(ports, Port{Module: s.function.ImportModule, Name: s.function.ImportName, Kind: "function"})
	}
	return ports
}

// Exports lists what the module offers its host.
func (p *Program) Exports() []Port {
	var ports []Port
	for _, e := range p.linker.exports {
		ports = append(ports, Port{Name: e.name, Kind: "function"})
	}
	return append(ports, Port{Name: "memory", Kind: "memory"})
}
