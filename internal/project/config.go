package project

import (
	"pulse/internal/script"
)

// Host is where an application runs.
type Host string

// The hosts.
const (
	HostStandalone Host = "standalone"
	HostNode       Host = "node"
	HostFastly     Host = "fastly"
	HostNone       Host = "none"
)

// Target is what an application is compiled to.
type Target string

// The targets.
const (
	TargetNative     Target = "native"
	TargetJavaScript Target = "javascript"
)

// The values of schemas.contentTypePolicy.
const (
	AcceptJSONOrMissing = "accept-json-or-missing"
	RequireJSON         = "require-json"
)

// The `doc` tags in this file are the text of the config reference.

// Settings is the `pulse` key of the config: what all profiles share. Paths are relative to the project.
type Settings struct {
	Entry          string `json:"entry" doc:"The module that default-exports the app."`
	Schema         string `json:"schema" doc:"The module that default-exports the schema registry."`
	Tests          string `json:"tests" doc:"The module that default-exports the test harness."`
	DefaultProfile string `json:"defaultProfile" doc:"The profile used when neither --profile nor PULSE_PROFILE names one. A sole profile needs no naming."`
	Strict         bool   `json:"strict" doc:"Once any schema is declared, every JSON read and write must name one."`
	Reporting      Level  `json:"reporting" doc:"The most detailed log level that is kept: off, error, warn, info or debug, or 0 to 4."`
}

// Profile is one way to build and run the application, with every default filled in.
type Profile struct {
	Name      string                `json:"-"`
	Host      Host                  `json:"host" oneof:"standalone node fastly none" doc:"Where the app runs. With none it can only be compiled."`
	Target    Target                `json:"target" oneof:"native javascript" doc:"What the app is compiled to. The javascript target needs the host node or fastly."`
	OutDir    string                `json:"outDir" doc:"Where builds go: a folder inside the project that holds no sources."`
	Reporting Level                 `json:"reporting" doc:"Overrides pulse.reporting."`
	Schemas   SchemaPolicy          `json:"schemas"`
	Limits    Limits                `json:"limits"`
	Origins   Origins               `json:"origins" doc:"When given, the only origins that ctx.fetch may reach."`
	Assets    map[string]AssetStore `json:"assets"`
	Grip      *Grip                 `json:"grip"`
	Dev       Dev                   `json:"dev"`
	Fastly    Fastly                `json:"fastly"`

	// References holds each scope.config and scope.secret written in the profile, by its path.
	References map[string]script.Reference `json:"-"`
}

// SchemaPolicy governs reads and writes that name a schema.
type SchemaPolicy struct {
	ContentTypePolicy string `json:"contentTypePolicy" oneof:"accept-json-or-missing require-json" doc:"Which content types a schema read accepts."`
	MaxBytes          int    `json:"maxBytes" min:"1" doc:"The most text that a schema decodes or encodes."`
}

// Limits bounds each request.
type Limits struct {
	BodyBytes   int   `json:"bodyBytes" min:"1" doc:"The largest body that is read as text or JSON."`
	DurationMs  int   `json:"durationMs" min:"1" doc:"How long a request may take."`
	MemoryBytes int   `json:"memoryBytes" min:"1" doc:"What a request may allocate on the native target, garbage included."`
	Steps       int64 `json:"steps" min:"1" max:"9007199254740991" doc:"How many loop turns, calls and regex backtracks a request may take on the native target."`
}

// AssetStore is a folder of static files.
type AssetStore struct {
	Dir string `json:"dir" doc:"The folder that holds the store's files."`
}

// Grip says how to reach a GRIP proxy.
type Grip struct {
	FanoutBackend string `json:"fanoutBackend" doc:"On Fastly, the backend that points back at the service."`
	// After loading, PublishEndpoint and PublishURL hold the same URL.
	PublishEndpoint string              `json:"publishEndpoint" doc:"The full URL that grip.broadcast posts to."`
	PublishURL      string              `json:"publishUrl" doc:"Another name for publishEndpoint."`
	PublishBackend  string              `json:"publishBackend" doc:"On Fastly, the backend of that URL."`
	Authentication  *GripAuthentication `json:"authentication"`
	DirectHold      bool                `json:"directHold" doc:"On Fastly, answer with hold instructions without first passing the request to Fanout."`
}

// GripAuthentication is the credential of a publish.
type GripAuthentication struct {
	Scheme    string     `json:"scheme" oneof:"bearer" doc:"How the secret is sent."`
	SecretRef SecretName `json:"secretRef" doc:"The name of the secret that holds the token."`
}

// Dev is what only `pulse dev` uses. None of it may reach a build.
type Dev struct {
	Host         string `json:"host" doc:"The address that pulse dev listens on."`
	Port         int    `json:"port" max:"65535" doc:"Its port; 0 picks a free one."`
	Watch        bool   `json:"watch" doc:"Rebuild when a file changes."`
	MaxBodyBytes int    `json:"maxBodyBytes" min:"1" doc:"Overrides limits.bodyBytes."`
	NetworkFetch *bool  `json:"networkFetch" doc:"Whether a fetch with no fixture goes to the network. It does by default, except on the fastly host."`
	LocalData
}

// Fastly is what only the fastly host uses.
type Fastly struct {
	Bindings FastlyBindings `json:"bindings"`
	Build    FastlyBuild    `json:"build"`
	Local    FastlyLocal    `json:"local"`
}

// FastlyBindings maps the application's names to the resources of a Fastly service.
type FastlyBindings struct {
	ConfigStore     string            `json:"configStore" doc:"The config store that ctx.config reads."`
	SecretStore     string            `json:"secretStore" doc:"The secret store that ctx.secret reads."`
	KV              map[string]string `json:"kv" doc:"The Fastly KV store for each store name in the app."`
	Backends        Backends          `json:"backends" doc:"The backend for each origin that the app fetches."`
	DynamicBackends bool              `json:"dynamicBackends" doc:"Create backends at run time for all other origins."`
	LogEndpoint     string            `json:"logEndpoint" doc:"The log endpoint. Without one, logs go to stdout."`
	Grip            *Grip             `json:"grip"`

	// AnyStore gives each store that KV lacks a name, in a profile from which nothing is deployed.
	AnyStore bool `json:"-"`
}

// FastlyBuild describes the package in fastly.toml.
type FastlyBuild struct {
	Name        string   `json:"name" doc:"The package's name."`
	Description string   `json:"description" doc:"Its description."`
	Authors     []string `json:"authors" doc:"Its authors."`
}

// FastlyLocal governs local runs of a fastly profile.
type FastlyLocal struct {
	NetworkFetch *bool `json:"networkFetch" doc:"Used when dev.networkFetch is not given."`
}

// DefaultSettings returns the settings of a config that gives none.
func DefaultSettings() Settings {
	return Settings{Entry: "src/index.ts", Strict: true, Reporting: LevelInfo}
}

// DefaultProfile returns the profile that an empty object in the config stands for.
func DefaultProfile() Profile {
	const mebibyte = 1 << 20
	return Profile{
		Host: HostStandalone, Target: TargetNative, OutDir: "dist", Reporting: LevelInfo,
		Schemas: SchemaPolicy{ContentTypePolicy: AcceptJSONOrMissing, MaxBytes: mebibyte},
		Limits:  Limits{BodyBytes: mebibyte, DurationMs: 30_000, MemoryBytes: 64 * mebibyte, Steps: 200_000_000},
		Dev:     Dev{Host: "127.0.0.1", Port: 8787, Watch: true},
		Fastly:  Fastly{Bindings: FastlyBindings{ConfigStore: "pulse_config", SecretStore: "pulse_secrets"}},
	}
}

// Mode names the profile's host and target, as in "node-native".
func (p *Profile) Mode() string {
	return string(p.Host) + "-" + string(p.Target)
}

// ActiveGrip returns the GRIP settings of the profile's host, or nil if it has none.
func (p *Profile) ActiveGrip() *Grip {
	if p.Host == HostFastly {
		return p.Fastly.Bindings.Grip
	}
	return p.Grip
}

// NetworkFetch reports whether, under `pulse dev`, a fetch with no fixture goes to the network.
func (p *Profile) NetworkFetch() bool {
	switch {
	case p.Dev.NetworkFetch != nil:
		return *p.Dev.NetworkFetch
	case p.Host == HostFastly:
		return p.Fastly.Local.NetworkFetch != nil && *p.Fastly.Local.NetworkFetch
	}
	return true
}
