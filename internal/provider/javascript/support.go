package javascript

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"pulse/conformance"
	"pulse/internal/compiler"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/packages"
)

// Support is `provider.targetSupport` in `pulse inspect`.
type Support struct {
	Target           Target       `json:"target"`
	Availability     Availability `json:"availability"`
	Project          Eligibility  `json:"project"`
	ApplicationGraph Graph        `json:"applicationGraph"`
	Parity           Parity       `json:"parity"`
	// EvidenceHash covers all of the above, which the sources and this release fix.
	EvidenceHash string `json:"evidenceHash"`
	Loader       Loader `json:"loader,omitzero"`
	// ObservationHash covers the evidence and the Loader, which depends on what is installed.
	ObservationHash string `json:"observationHash,omitempty"`
	// AutomaticFallback says whether a target other than the profile's would run.
	AutomaticFallback bool `json:"automaticFallback"`
}

// Target describes the JavaScript target of one host.
type Target struct {
	Host   project.Host      `json:"host"`
	Engine string            `json:"engine"`
	Output string            `json:"output"`
	Pins   map[string]string `json:"pins,omitempty"`
	// Sources are its entry points in packages.Sources.
	Sources []string `json:"-"`
	// Refused lists the capabilities that it lacks.
	Refused     []string `json:"refusedCapabilities,omitempty"`
	NodeModules bool     `json:"nodeModules"`
}

// The scopes of a Gate.
const (
	CoreScope = "core"
	FullScope = "full"
)

// Gate is a condition for a target to be ready.
type Gate struct {
	ID        string `json:"id"`
	Scope     string `json:"scope"`
	Satisfied bool   `json:"satisfied"`
}

// Availability is about the target, whatever the project.
type Availability struct {
	CoreExecutionReady     bool   `json:"coreExecutionReady"`
	FullTargetSupportReady bool   `json:"fullTargetSupportReady"`
	GeneralAvailable       bool   `json:"generalAvailable"`
	Gates                  []Gate `json:"gates"`
}

// The statuses of a project on a target.
const (
	Eligible = "eligible"
	Pending  = "pending"
	Blocked  = "blocked"
)

// Eligibility says whether the project can run on the target.
type Eligibility struct {
	Status    string   `json:"status"`
	ReasonIDs []string `json:"reasonIds"`
	Reasons   []Reason `json:"reasons"`
	// NativeEligibility decides `pulse compile` alone. NativeReasonIDs are the codes of its refusals.
	NativeEligibility string            `json:"nativeEligibility"`
	NativeReasonIDs   []string          `json:"nativeReasonIds"`
	Commands          map[string]string `json:"commands"`
}

// String gives the status and the reasons for it.
func (e Eligibility) String() string {
	return strings.TrimSpace(e.Status + " " + strings.Join(e.ReasonIDs, ", "))
}

// Reason is one thing that keeps a project from being eligible.
type Reason struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	// Owner is who can change that: a provider, or a package.
	Owner string `json:"owner"`
}

// Graph is what the application reaches.
type Graph struct {
	Entry        string   `json:"entry"`
	PlanHash     string   `json:"planHash"`
	Capabilities []string `json:"capabilities"`
	Packages     []string `json:"packages"`
	Imports      []string `json:"imports"`
}

// Parity names the corpus that holds this target to the others.
type Parity struct {
	CorpusSHA256 string   `json:"corpusSha256"`
	Modes        []string `json:"modes"`
}

// Loader is what looking for the imported packages found.
type Loader struct {
	Status  string   `json:"status"`
	Missing []string `json:"missing,omitempty"`
}

// optional are the capabilities that a target may lack and still be fully supported.
var optional = []string{plan.KVGetVersioned.Capability, plan.KVCompareAndSwap.Capability}

// IsNodeModule reports whether an import names one of Node's own modules.
func IsNodeModule(specifier string) bool { return strings.HasPrefix(specifier, "node:") }

// Assess derives the support of a program on a target, which may declare gates of its own.
func Assess(program *compiler.Program, target Target, gates ...Gate) *Support {
	imports, missing := map[string]bool{}, map[string]bool{}
	for _, imported := range program.Imports {
		imports[imported.Specifier] = true
		if !imported.Found && !IsNodeModule(imported.Specifier) {
			missing[imported.Specifier] = true
		}
	}
	s := &Support{
		Target: target,
		ApplicationGraph: Graph{
			Entry: program.Project.Settings.Entry, PlanHash: program.Plan.Hash(), Imports: sorted(imports),
			Capabilities: append([]string{}, program.Plan.Capabilities...), Packages: append([]string{}, program.Plan.Packages...),
		},
		Parity:            Parity{CorpusSHA256: conformance.Hash(), Modes: conformance.Modes()},
		AutomaticFallback: program.Project.Profile.Target != project.TargetJavaScript || program.Project.Profile.Host != target.Host,
	}
	s.Availability = availability(target, s.Parity, gates)
	s.Project = eligibility(program, target, s.ApplicationGraph)
	s.EvidenceHash = hash(s)
	if s.Loader = (Loader{Status: "resolved"}); len(missing) > 0 {
		s.Loader = Loader{Status: "unresolved", Missing: sorted(missing)}
	}
	s.ObservationHash = hash(s)
	return s
}

// Evidence is the part that depends on the plan alone, for a manifest.
func (s Support) Evidence() *Support {
	s.Loader, s.ObservationHash = Loader{}, ""
	return &s
}

func hash(value any) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(literal(value)))) }

func sorted(set map[string]bool) []string {
	return append([]string{}, slices.Sorted(maps.Keys(set))...)
}

func availability(target Target, parity Parity, own []Gate) Availability {
	absent := func(source string) bool {
		_, err := fs.Stat(packages.Sources, source)
		return err != nil
	}
	required := func(capability string) bool { return !slices.Contains(optional, capability) }
	a := Availability{CoreExecutionReady: true, FullTargetSupportReady: true, Gates: append([]Gate{
		{"host-embedded", CoreScope, len(target.Sources) > 0 && !slices.ContainsFunc(target.Sources, absent)},
		{"required-capabilities", CoreScope, !slices.ContainsFunc(target.Refused, required)},
		{"parity-corpus", FullScope, slices.Contains(parity.Modes, string(target.Host)+"-"+string(project.TargetJavaScript))},
	}, own...)}
	for _, gate := range a.Gates {
		a.CoreExecutionReady = a.CoreExecutionReady && (gate.Satisfied || gate.Scope != CoreScope)
		a.FullTargetSupportReady = a.FullTargetSupportReady && gate.Satisfied
	}
	a.GeneralAvailable = a.FullTargetSupportReady
	return a
}

func eligibility(program *compiler.Program, target Target, graph Graph) Eligibility {
	e := Eligibility{Status: Eligible, NativeEligibility: Eligible, ReasonIDs: []string{}, Reasons: []Reason{}}
	owner := "provider:" + string(target.Host)
	for _, capability := range graph.Capabilities {
		if slices.Contains(target.Refused, capability) {
			e.Reasons = append(e.Reasons, Reason{"capability-unsupported:" + capability, Blocked, owner})
		}
	}
	for _, specifier := range graph.Imports {
		if !IsNodeModule(specifier) {
			e.Reasons = append(e.Reasons, Reason{"package-evidence-missing:" + specifier, Pending, "package:" + specifier})
		} else if !target.NodeModules {
			e.Reasons = append(e.Reasons, Reason{"module-unsupported:" + specifier, Blocked, owner})
		}
	}
	slices.SortFunc(e.Reasons, func(a, b Reason) int { return cmp.Compare(a.ID, b.ID) })
	for _, reason := range e.Reasons {
		e.ReasonIDs = append(e.ReasonIDs, reason.ID)
		if e.Status != Blocked {
			e.Status = reason.Status
		}
	}
	refusals := map[string]bool{}
	for _, refusal := range program.NativeRefusals {
		refusals[string(refusal.Code)], e.NativeEligibility = true, Blocked
	}
	e.NativeReasonIDs = sorted(refusals)
	e.Commands = map[string]string{"test": e.Status, "dev": e.Status, "build": e.Status, "compile": e.NativeEligibility}
	return e
}
