package openapi

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"pulse/internal/plan"
)

const (
	jsonType = "application/json"
	textType = "text/plain"
	anyType  = "*/*"
	// otherStatus stands for a status that is not a constant.
	otherStatus = "default"
)

// mediaTypes has the type of body for each kind of read and reply that has one.
var mediaTypes = map[string]string{"json": jsonType, "text": textType, "body": anyType, "opaque": anyType}

// content is the bodies that a request or a response may have: for each media type, its distinct schemas.
type content map[string][]*object

func (c content) add(mediaType string, described *object) {
	if !slices.ContainsFunc(c[mediaType], func(known *object) bool { return known.values["$ref"] == described.values["$ref"] }) {
		c[mediaType] = append(c[mediaType], described)
	}
}

func (c content) addBody(kind, id string, schemas *components) {
	switch mediaType := mediaTypes[kind]; mediaType {
	case jsonType:
		c.add(mediaType, schemas.byID(id))
	case textType:
		c.add(mediaType, typed("string"))
	case anyType:
		c.add(mediaType, newObject())
	}
}

func (c content) writeTo(holder *object) {
	for _, mediaType := range slices.Sorted(maps.Keys(c)) {
		described := c[mediaType][0]
		if len(c[mediaType]) > 1 {
			described = newObject().set("anyOf", c[mediaType])
		}
		holder.child("content").child(mediaType).set("schema", described)
	}
}

func describeOperation(r *route, entries []plan.Entry, schemas *components, id string) *object {
	operation := newObject().set("operationId", id)
	if parameters := describeParameters(r.path, entries); len(parameters) > 0 {
		operation.set("parameters", parameters)
	}
	body, validated := content{}, false
	if r.method != http.MethodGet && r.method != http.MethodHead {
		for _, entry := range entries {
			for _, read := range entry.Reads {
				body.addBody(read.Kind, read.Name, schemas)
				validated = validated || read.Kind == "json" && read.Name != ""
			}
		}
	}
	if len(body) > 0 {
		body.writeTo(operation.child("requestBody").set("required", len(body) == 1 && body[jsonType] != nil))
	}
	return operation.set("responses", describeResponses(r.method, entries, validated, schemas))
}

func describeParameters(path *template, entries []plan.Entry) []*object {
	var list []*object
	known := map[[2]string]*object{}
	add := func(name, in string) *object {
		key := [2]string{name, in}
		if known[key] == nil {
			known[key] = newObject().set("name", name).set("in", in).set("schema", typed("string"))
			list = append(list, known[key])
		}
		return known[key]
	}
	for _, name := range path.parameters {
		add(name, "path").set("required", true)
	}
	if last := len(path.segments) - 1; last >= 0 && path.segments[last] == "*" {
		list[len(list)-1].set("description", "The rest of the path, which may be empty or hold slashes.")
	}
	for _, entry := range entries {
		for _, read := range entry.Reads {
			switch read.Kind {
			case "query", "cookie":
				add(read.Name, read.Kind)
			case "queries":
				add(read.Name, "query").set("schema", typed("array").set("items", typed("string")))
			case "header":
				add(strings.ToLower(read.Name), read.Kind)
			}
		}
	}
	return list
}

func describeResponses(method string, entries []plan.Entry, validated bool, schemas *components) *object {
	byStatus := map[int]content{}
	at := func(status int) content {
		if byStatus[status] == nil {
			byStatus[status] = content{}
		}
		return byStatus[status]
	}
	for _, entry := range entries {
		for _, reply := range entry.Replies {
			status := reply.Status
			if status < http.StatusOK || status > 599 {
				status = 0
			}
			at(status).addBody(reply.Kind, reply.Schema, schemas)
		}
	}
	if len(byStatus) == 0 {
		at(0)
	}
	if validated {
		for _, status := range [...]int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType} {
			at(status).add(jsonType, schemas.failureBody())
		}
	}
	statuses := slices.Sorted(maps.Keys(byStatus))
	if statuses[0] == 0 {
		statuses = append(statuses[1:], 0)
	}
	responses := newObject()
	for _, status := range statuses {
		key := strconv.Itoa(status)
		if status == 0 {
			key = otherStatus
		}
		response := responses.child(key).set("description", cmp.Or(http.StatusText(status), "Another status"))
		if method != http.MethodHead && status != http.StatusNoContent && status != http.StatusResetContent && status != http.StatusNotModified {
			byStatus[status].writeTo(response)
		}
	}
	return responses
}
