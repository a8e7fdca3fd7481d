package host

// peerState is what a look at a connection shows, without reading from it.
type peerState int

const (
	peerUnknown peerState = iota
	// peerQuiet means that the connection is open, with nothing to read.
	peerQuiet
	peerSending
	peerGone
)
