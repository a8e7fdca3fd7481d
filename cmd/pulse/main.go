// Command pulse compiles, tests and serves Pulse applications.
package main

import (
	"os"

	"pulse/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}
