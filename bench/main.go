// Command bench measures Pulse beside its peers and prints Markdown tables. It runs on Linux, from the
// repository's root. docs/performance.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"syscall"
	"time"
)

type options struct {
	only, servers *regexp.Regexp
	round         time.Duration
	rounds        int
	page          string
	keep          bool
}

func main() {
	log.SetFlags(log.Ltime)
	if err := start(); err != nil {
		log.Fatal(err)
	}
}

func start() error {
	o := options{only: regexp.MustCompile(""), servers: regexp.MustCompile("")}
	flag.TextVar(o.only, "only", o.only, "run the workloads whose names match this `regexp`")
	flag.TextVar(o.servers, "servers", o.servers, "run the servers whose names match this `regexp`")
	seconds := flag.Float64("seconds", 0.5, "the length of one round")
	flag.IntVar(&o.rounds, "rounds", 3, "how many rounds each server gets; the median is reported")
	flag.StringVar(&o.page, "write", "", "replace the figures in this Markdown `file`")
	flag.BoolVar(&o.keep, "keep", false, "keep the folder of builds and requests, for profiling")
	role := flag.String("role", "", "be the `origin` or the bare fasthttp server on PORT; a run starts these itself")
	flag.Parse()
	if *role != "" {
		return playRole(*role)
	}
	if *seconds <= 0 || o.rounds < 1 || flag.NArg() > 0 {
		return errors.New("-seconds and -rounds must be positive, and there are no other arguments")
	}
	o.round = time.Duration(*seconds * float64(time.Second))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return measure(ctx, o)
}

func measure(ctx context.Context, o options) error {
	r, err := newRun(ctx, o)
	if err != nil {
		return err
	}
	defer r.close()
	// One failure does not waste the rest of a long run, but keeps its figures off the page.
	err = errors.Join(r.measureRequests(), r.measureCompute(), r.measureGrowth(), r.measureWaits(), r.measureRouteCount(), r.measureCommands())
	text := r.setting() + "\n\n" + r.markdown()
	fmt.Print(text)
	if err != nil || o.page == "" {
		return err
	}
	return rewritePage(o.page, text)
}
