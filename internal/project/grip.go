package project

import (
	"cmp"
	"net/url"
	"strings"

	"pulse/internal/script"
)

// DecodeScript reads the settings and fills both spellings of the publish URL.
func (g *Grip) DecodeScript(v script.Value) {
	type fields Grip
	v.Decode((*fields)(g))
	if g.PublishEndpoint != "" && g.PublishURL != "" && g.PublishEndpoint != g.PublishURL {
		v.Get("publishUrl").Errorf("differs from publishEndpoint").Hint = "Give only one of the two."
	}
	g.PublishEndpoint = cmp.Or(g.PublishEndpoint, g.PublishURL)
	g.PublishURL = g.PublishEndpoint
	if target, _ := g.PublishTarget(); target == "" && g.PublishURL != "" {
		v.Errorf("has a publish URL that is not an http or https URL without credentials")
	}
	if g.Authentication != nil && g.Authentication.SecretRef == "" {
		v.Get("authentication").Get("secretRef").Expected("the name of a secret")
	}
}

// PublishTarget gives the publish URL as it is sent, and its origin. Both are empty when there is none.
func (g *Grip) PublishTarget() (target, origin string) {
	parsed, err := url.Parse(g.PublishURL)
	if err != nil || parsed.User != nil {
		return "", ""
	}
	origin, ok := NormalOrigin(parsed.Scheme + "://" + parsed.Host)
	target = origin + parsed.RequestURI()
	if !ok || strings.ContainsFunc(target, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", ""
	}
	return target, origin
}

// SecretName is the name of a secret, written as a string or as scope.secret(name).
type SecretName string

// DecodeScript reads either form.
func (s *SecretName) DecodeScript(v script.Value) {
	name, _ := v.Text()
	if reference, ok := v.Reference(); ok && reference.Kind == "secret" {
		name = reference.Name
	}
	*s = SecretName(name)
}
