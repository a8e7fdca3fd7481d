// Package stress holds the tests that put built servers under load and through faults. They
// run with the build tag `conformance`, on Linux, against each mode that serves in production
// from one process. PULSE_STRESS_SCALE multiplies the number of requests in the mixed load.
package stress
