package javascript

import (
	"slices"
	"testing"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/plan"
	"pulse/internal/project"
)

var testTarget = Target{Host: project.HostFastly, Sources: []string{"fastly/main.ts"}, Refused: []string{"kv.getVersioned"}}

func programWith(capabilities []string, imports ...compiler.Import) *compiler.Program {
	profile := &project.Profile{Host: project.HostFastly, Target: project.TargetJavaScript}
	program := &compiler.Program{
		Project: &project.Project{Config: &project.Config{}, Profile: profile}, Plan: &plan.Plan{Capabilities: capabilities}, Imports: imports,
	}
	for range imports {
		program.NativeRefusals.Errorf(diag.NativeImportUnsupported, diag.Span{}, "Refused.")
	}
	return program
}

func TestProjectStatus(t *testing.T) {
	yaml, path := compiler.Import{Specifier: "yaml", Found: true}, compiler.Import{Specifier: "node:path"}
	for _, test := range []struct {
		program        *compiler.Program
		status, native string
		reasons        []string
	}{
		{programWith([]string{"fetch"}), Eligible, Eligible, nil},
		{programWith(nil, yaml, yaml), Pending, Blocked, []string{"package-evidence-missing:yaml"}},
		{programWith(nil, path), Blocked, Blocked, []string{"module-unsupported:node:path"}},
		{programWith([]string{"kv.getVersioned"}), Blocked, Eligible, []string{"capability-unsupported:kv.getVersioned"}},
		{programWith(nil, yaml, path), Blocked, Blocked, []string{"module-unsupported:node:path", "package-evidence-missing:yaml"}},
	} {
		got := Assess(test.program, testTarget).Project
		if got.Status != test.status || got.Commands["build"] != test.status || got.Commands["compile"] != test.native || !slices.Equal(got.ReasonIDs, test.reasons) {
			t.Errorf("got %+v, want %s, natively %s, for %v", got, test.status, test.native, test.reasons)
		}
	}
}

func TestInstallingAPackageMovesOnlyTheObservation(t *testing.T) {
	missing := Assess(programWith(nil, compiler.Import{Specifier: "yaml"}), testTarget)
	found := Assess(programWith(nil, compiler.Import{Specifier: "yaml", Found: true}), testTarget)
	if missing.ObservationHash == found.ObservationHash || literal(missing.Evidence()) != literal(found.Evidence()) {
		t.Errorf("missing: %+v\nfound: %+v", missing, found)
	}
	if found.EvidenceHash == Assess(programWith(nil), testTarget).EvidenceHash {
		t.Error("an import does not move the evidence")
	}
}

func TestAvailabilityFollowsTheGates(t *testing.T) {
	noFetch, noHost := testTarget, testTarget
	noFetch.Refused, noHost.Sources = []string{"fetch"}, []string{"fastly/absent.ts"}
	for name, test := range map[string]struct {
		target     Target
		pinned     bool
		core, full bool
	}{
		"all gates":             {testTarget, true, true, true},
		"no pins":               {testTarget, false, true, false},
		"a required capability": {noFetch, true, false, false},
		"no host":               {noHost, true, false, false},
	} {
		got := Assess(programWith(nil), test.target, Gate{"pinned", FullScope, test.pinned}).Availability
		if got.CoreExecutionReady != test.core || got.FullTargetSupportReady != test.full || got.GeneralAvailable != test.full {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
