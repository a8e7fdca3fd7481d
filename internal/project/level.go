package project

import (
	"slices"

	"pulse/internal/script"
)

// Level is a log level. As a threshold, it keeps the messages whose level is not above it.
type Level int

// The levels, with the numbers that pulse_log receives.
const (
	LevelOff Level = iota
	LevelError
	LevelWarn
	LevelInfo
	LevelDebug
)

var levelNames = [...]string{"off", "error", "warn", "info", "debug"}

func (l Level) String() string {
	return levelNames[max(LevelOff, min(l, LevelDebug))]
}

// DecodeScript reads a level's name or its number.
func (l *Level) DecodeScript(v script.Value) {
	name, _ := v.Text()
	if i := slices.Index(levelNames[:], name); i >= 0 {
		*l = Level(i)
	} else if n, ok := v.Integer(); ok && n >= 0 && n <= int64(LevelDebug) {
		*l = Level(n)
	} else {
		v.ExpectedOneOf(levelNames[:])
	}
}
