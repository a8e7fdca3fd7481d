// Command generate writes library.bin. It runs in internal/guest, under go generate.
package main

import (
	"fmt"
	"os"

	"pulse/internal/guest/translate"
)

func main() {
	library, err := translate.Guest(os.DirFS("../.."))
	if err == nil {
		err = os.WriteFile("library.bin", []byte(library), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
