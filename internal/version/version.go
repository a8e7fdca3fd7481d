// Package version holds the version of Pulse.
package version

// Number is the version of the binary and of the npm packages.
const Number = "0.1.0"
