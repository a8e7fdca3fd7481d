package compiler_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
	"pulse/internal/provider/standalone"
)

var (
	mutantCount = flag.Int("mutants", 400, "how many mutated apps to compile")
	firstMutant = flag.Int("seed", 0, "the seed of the first mutant")
)

// original is a copy of a project, whose sources may be changed.
type original struct {
	project *project.Project
	sources []string
	cases   []harness.Case
}

func originals(t *testing.T) (all []original) {
	folders, _ := filepath.Glob("../../examples/0*")
	for _, folder := range append(folders, "../../conformance/corpus") {
		root := projecttest.Write(t, nil)
		if err := os.CopyFS(root, os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
		p, err := project.Load(root, "")
		if err != nil {
			t.Fatal(err)
		}
		suite, err := harness.Load(p.Config, "")
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, original{project: p, cases: suite.Cases})
	}
	apps := projecttest.Archive(t, "testdata/flow.txtar")
	for _, name := range slices.Sorted(maps.Keys(apps)) {
		all = append(all, original{project: load(t, apps[name], "native"), cases: []harness.Case{{LocalData: numberedOrigins()}}})
	}
	for i := range all {
		all[i].sources, _ = filepath.Glob(filepath.Join(all[i].project.Root, "src", "*.ts"))
		all[i].project.Profile.Limits.Steps = 100_000
	}
	return all
}

// fault compiles and runs the project. It gives what went wrong that is not the source's own fault.
func (o original) fault(t *testing.T) (ran bool, fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	program, err := compiler.Compile(o.project)
	if err != nil {
		for _, found := range diagnostics(err) {
			if found.Code == "" || found.Code == diag.Internal {
				return false, fmt.Errorf("no diagnostic: %s", found.Message)
			}
		}
		return false, nil
	}
	_ = program.Plan.Code.String()
	outcomes, err := harness.Runner{Project: o.project, Start: func(*project.Project) (host.App, error) {
		return standalone.Provider{}.Start(t.Context(), program)
	}}.Run(o.cases)
	if err != nil && diag.From(err).Code != diag.ModuleCodeFailed {
		return false, err
	}
	for _, outcome := range outcomes {
		if outcome.Error != nil && outcome.Error.Code == string(diag.Internal) {
			return true, fmt.Errorf("%s: %s", outcome.Name, outcome.Error.Describe())
		}
	}
	return true, nil
}

func TestAMutatedAppGivesADiagnosticOrAModuleThatRuns(t *testing.T) {
	all, modules := originals(t), 0
	for seed := *firstMutant; seed < *firstMutant+*mutantCount; seed++ {
		m := mutator{rand.New(rand.NewPCG(uint64(seed), 4))}
		app := all[m.IntN(len(all))]
		path := m.pick(app.sources)
		source, err := os.ReadFile(path)
		mutant := string(source)
		for range 1 + m.IntN(2) {
			mutant = m.mutate(mutant)
		}
		if err != nil || os.WriteFile(path, []byte(mutant), 0o600) != nil {
			t.Fatal("cannot rewrite", path)
		}
		ran, fault := app.fault(t)
		if fault != nil {
			t.Errorf("seed %d: %v\n%s", seed, fault, mutant)
		} else if ran {
			modules++
		}
		if err := os.WriteFile(path, source, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d of %d mutants gave a module", modules, *mutantCount)
	if modules < *mutantCount/10 {
		t.Error("too few mutants got past the front end")
	}
}
