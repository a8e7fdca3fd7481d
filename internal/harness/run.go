package harness

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
)

// The statuses of a case and of a run.
const (
	Passed = "passed"
	Failed = "failed"
)

// Outcome is what came of one case. Its exported JSON members hold none of the case's secrets.
type Outcome struct {
	Name       string        `json:"name"`
	Status     string        `json:"status"`
	Response   Response      `json:"response"`
	Mismatches []Mismatch    `json:"mismatches,omitempty"`
	Error      *host.Failure `json:"error,omitempty"`
	Logs       []Log         `json:"logs,omitempty"`

	// Result is the answer as it came. Pass any part of it through Redact before showing it.
	Result *host.Result `json:"-"`

	secrets *host.Environment
}

// Response sums up an answer.
type Response struct {
	Status    int            `json:"status"`
	BodyClass host.BodyClass `json:"bodyClass"`
	Bytes     int            `json:"bytes"`
}

// Log is one call of ctx.log.
type Log struct {
	Level   string `json:"level"`
	Message string `json:"message"`
}

// Runner puts cases to a project's app.
type Runner struct {
	Project *project.Project
	// Start compiles a project and starts its app.
	Start func(*project.Project) (host.App, error)
	// Now replaces the clock behind ctx.time.now(), if set.
	Now func() time.Time
}

// Run runs the cases in order, each against stores of its own.
func (r Runner) Run(cases []Case) ([]Outcome, error) {
	// An app that broadcasts cannot start without GRIP settings, which may all be in the cases.
	if at := slices.IndexFunc(cases, func(c Case) bool { return c.Grip != nil }); at >= 0 && r.Project.Profile.ActiveGrip() == nil {
		r.Project = &project.Project{Config: r.Project.Config, Profile: withGrip(*r.Project.Profile, *cases[at].Grip)}
	}
	shared, err := r.Start(r.Project)
	if err != nil {
		return nil, err
	}
	defer shared.Close()
	outcomes := make([]Outcome, len(cases))
	for i := range cases {
		if outcomes[i], err = r.runCase(shared, &cases[i]); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func (r Runner) runCase(app host.App, c *Case) (Outcome, error) {
	profile := *r.Project.Profile
	profile.Limits.BodyBytes = cmp.Or(c.MaxBodyBytes, profile.Limits.BodyBytes)
	profile.Limits.DurationMs = cmp.Or(c.ContinuationTTLMs, profile.Limits.DurationMs)
	if c.Grip != nil {
		profile = *withGrip(profile, *c.Grip)
	}
	// These two are compiled in, so a case that changes them needs an app of its own.
	if c.Grip != nil || c.MaxBodyBytes != 0 {
		own, err := r.Start(&project.Project{Config: r.Project.Config, Profile: &profile})
		if err != nil {
			return Outcome{}, err
		}
		defer own.Close()
		app = own
	}
	env := host.LocalEnvironment(c.LocalData, profile.Limits, nil)
	if r.Now != nil {
		env.Now = r.Now
	}
	result, err := host.Send(app, *env, host.Request{
		Method:  strings.ToUpper(c.Request.Method),
		URL:     cmp.Or(c.Request.URL, c.Request.Path, "/"),
		Headers: host.HeadersOf(c.Request.Body.Describe(c.Request.Headers)),
		Body:    c.Request.Body.Bytes,
	})
	if err != nil {
		return judge(c, &host.Result{}, []Mismatch{{Field: "request", Expected: "an answer", Received: diag.From(err).Message}}), nil
	}
	if failure := result.Failure; failure != nil && failure.Code == string(diag.ToolFailed) {
		return Outcome{}, diag.Errorf(diag.ToolFailed, "In the case %q: %s", c.Name, failure.Message)
	}
	return judge(c, result, c.Expect.check(result)), nil
}

// withGrip gives a profile a case's settings. A case reaches no backend, so it need not name one.
func withGrip(profile project.Profile, grip project.Grip) *project.Profile {
	grip.PublishBackend = cmp.Or(grip.PublishBackend, "publish")
	profile.Grip, profile.Fastly.Bindings.Grip = &grip, &grip
	return &profile
}

func judge(c *Case, result *host.Result, mismatches []Mismatch) Outcome {
	outcome := Outcome{
		Name: c.Name, Status: Passed, Error: result.Failure, Result: result, secrets: withEscapedForms(c.Secrets),
		Response: Response{Status: result.Status, BodyClass: result.BodyClass, Bytes: len(result.Body)},
	}
	for _, mismatch := range mismatches {
		outcome.Status = Failed
		outcome.Mismatches = append(outcome.Mismatches, outcome.Redact(mismatch))
	}
	for _, line := range result.Logs {
		outcome.Logs = append(outcome.Logs, Log{Level: line.Level.String(), Message: line.Message})
	}
	return outcome
}

// withEscapedForms adds each secret as it stands inside a JSON string.
func withEscapedForms(secrets map[string]string) *host.Environment {
	all := map[string]string{}
	maps.Copy(all, secrets)
	for name, value := range secrets {
		quoted := indented(value)
		all[name+" in JSON"] = quoted[1 : len(quoted)-1]
	}
	return &host.Environment{Secrets: all}
}

// Redact hides the case's secrets in both sides of a mismatch.
func (o *Outcome) Redact(m Mismatch) Mismatch {
	return Mismatch{Field: m.Field, Expected: o.secrets.Redact(m.Expected), Received: o.secrets.Redact(m.Received)}
}
