package harness

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"pulse/internal/host"
)

// Mismatch is one way in which an answer differs from what was expected.
type Mismatch struct {
	// Field is such as "status", "json" or "header etag".
	Field    string `json:"field"`
	Expected string `json:"expected"`
	Received string `json:"received"`
}

const absent = "(none)"

func (e *Expectation) check(result *host.Result) []Mismatch {
	var found []Mismatch
	compare := func(field, expected, received string) {
		if expected != received {
			found = append(found, Mismatch{field, expected, received})
		}
	}
	if e.Status != 0 || e.Error == nil {
		compare("status", strconv.Itoa(cmp.Or(e.Status, 200)), strconv.Itoa(result.Status))
	}
	if e.Error != nil && !e.Error.matches(result.Failure) {
		found = append(found, Mismatch{"error", e.Error.String(), describeFailure(result.Failure)})
	}
	expectedHeaders := host.HeadersOf(e.Headers)
	for _, name := range HeaderNames(expectedHeaders) {
		compare("header "+name, HeaderValue(expectedHeaders, name), HeaderValue(result.Headers, name))
	}
	if e.BodyClass != "" {
		compare("bodyClass", e.BodyClass, string(result.BodyClass))
	}
	if e.Text != nil {
		compare("text", *e.Text, string(result.Body))
	}
	if e.JSON != nil {
		var expected, received any
		_ = json.Unmarshal(e.JSON, &expected) // JSON.stringify wrote it
		if err := json.Unmarshal(result.Body, &received); err != nil {
			found = append(found, Mismatch{"json", indented(expected), "(not JSON) " + string(result.Body)})
		} else if !reflect.DeepEqual(expected, received) {
			found = append(found, Mismatch{"json", indented(expected), indented(received)})
		}
	}
	return found
}

// HeaderNames returns each name in the headers once, sorted.
func HeaderNames(headers host.Headers) []string {
	var names []string
	for _, header := range headers {
		names = append(names, header.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// HeaderValue joins a header's repeats as HTTP allows. Cookies cannot be joined, so each gets a line.
func HeaderValue(headers host.Headers, name string) string {
	values := headers.Values(name)
	switch {
	case len(values) == 0:
		return absent
	case name == "set-cookie":
		return strings.Join(values, "\n")
	}
	return strings.Join(values, ", ")
}

// indented writes one member a line, in sorted order, so that a line diff shows just what differs.
func indented(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // it was decoded from JSON
	return strings.TrimSuffix(text.String(), "\n")
}

func (e *ExpectedError) matches(failure *host.Failure) bool {
	return failure != nil && (e.Name == "" || e.Name == failure.Name) && (e.Code == "" || e.Code == failure.Code) &&
		e.Message.matches(failure.Message)
}

func (e *ExpectedError) String() string {
	text := strings.TrimSpace(e.Name + " " + e.Code)
	if e.Message.regexp != nil {
		text = strings.TrimSpace(fmt.Sprintf("%s /%s/", text, e.Message.regexp))
	}
	return cmp.Or(text, "any error")
}

func describeFailure(failure *host.Failure) string {
	if failure == nil {
		return absent
	}
	return failure.Describe()
}
