package engine

import (
	"strconv"

	"pulse/internal/abi"
)

var outcomeNames = [...]string{
	abi.Done: "ok", abi.Missing: "not found", abi.Conflict: "conflict", abi.Unknown: "unknown", abi.Network: "network error",
	abi.Timeout: "timeout", abi.TooLarge: "too large", abi.Undecodable: "broken gzip", abi.Unavailable: "unavailable",
}

func (op *operation) subject() string {
	switch {
	case op.isFetch():
		return op.name + " " + op.key
	case op.key != "":
		return op.name + "/" + op.key
	}
	return op.name
}

func (op *operation) describeOutcome() string {
	if op.status != 0 {
		return strconv.Itoa(op.status)
	}
	return outcomeNames[op.outcome]
}
