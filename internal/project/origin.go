package project

import (
	"net/url"
	"strings"

	"pulse/internal/script"
)

const originForm = "an origin such as https://api.example.com, with no path"

// Origins lists origins in their normal form. It is nil when the config gives none, which allows all.
type Origins []string

// DecodeScript reads an array of origins.
func (o *Origins) DecodeScript(v script.Value) {
	*o = Origins{}
	if !v.IsArray() {
		v.Expected("an array of origins")
		return
	}
	for _, item := range v.Members() {
		text, _ := item.Text()
		if origin, ok := NormalOrigin(text); ok {
			*o = append(*o, origin)
		} else {
			item.Expected(originForm)
		}
	}
}

// Backends maps origins, in their normal form, to the names of Fastly backends.
type Backends map[string]string

// DecodeScript reads an object whose keys are origins.
func (b *Backends) DecodeScript(v script.Value) {
	var written map[string]string
	v.Decode(&written)
	*b = Backends{}
	for key, backend := range written {
		if origin, ok := NormalOrigin(key); ok {
			(*b)[origin] = backend
		} else {
			v.Get(key).Errorf("has a key that is not %s", originForm)
		}
	}
}

// NormalOrigin gives an origin as URL.origin does: in lower case, with no default port and no slash.
func NormalOrigin(text string) (string, bool) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || strings.ContainsAny(text, "?#*") || len(parsed.Path) > 1 {
		return "", false
	}
	defaultPort, ok := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort), ok
}
