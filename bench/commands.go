package main

import (
	"errors"
	"log"
)

// measureCommands times each command that reads a project, on one of the usual size and one ten times as large.
func (r *run) measureCommands() error {
	commands := r.chosen("command-", "build", "compile", "inspect", "openapi", "test", "doctor", "verify", "dev", "serve")
	if len(commands) == 0 {
		return nil
	}
	log.Print("commands")
	small, smallErr := r.project(&app{name: "scaled", schemas: true, harness: true, repeats: 10})
	large, largeErr := r.project(&app{name: "scaled", schemas: true, harness: true, repeats: 100})
	if err := errors.Join(smallErr, largeErr); err != nil {
		return err
	}
	t := r.table("Commands, in ms", "Workload", "20 routes, 10 schemas, 20 cases", "Ten times that", "Growth")
	for _, command := range commands {
		in := func(folder string) trial {
			if command == "dev" || command == "serve" {
				return r.firstReply(launch{folder: folder, command: []string{r.pulse, command, "--port", "$PORT"}}, get("/"))
			}
			return r.timed(folder, r.pulse, command)
		}
		took, err := r.inTurns(in(small), in(large))
		if err != nil {
			return err
		}
		t.add("command-"+command, figure(took[0]), figure(took[1]), figure(took[1]/took[0])+"x")
	}
	return nil
}
