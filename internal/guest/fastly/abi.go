package fastly

// The numbers and records of Fastly's ABI, from typenames.witx in fastly/Viceroy. The built-in host shares them.

// Status is what each host call gives.
type Status uint32

// The statuses that Pulse gives or tells apart.
const (
	OK             Status = 0
	Failed         Status = 1
	Invalid        Status = 2
	BadHandle      Status = 3
	BufferTooSmall Status = 4
	Unsupported    Status = 5
	BadAlignment   Status = 6
	Incomplete     Status = 9
	None           Status = 10
)

// The results of a KV operation.
const (
	KVOK                 = 1
	KVBadRequest         = 2
	KVNotFound           = 3
	KVPreconditionFailed = 4
	KVPayloadTooLarge    = 5
	KVInternalError      = 6
)

// The causes of a failed send that Pulse gives or tells apart.
const (
	SendDNSTimeout           = 2
	SendConnectionTerminated = 8
	SendConnectionTimeout    = 9
	SendResponseTimeout      = 16
)

// SendErrorDetail is send_error_detail.
type SendErrorDetail struct {
	Tag uint32
	// The rest is for the codes of DNS, TLS and HTTP/2.
	_ [4]uint32
}

// Flags and modes.
const (
	EncodingGzip  = 1
	ManualFraming = 1

	InsertModeAdd      = 1
	InsertTTL          = 1 << 4
	InsertIfGeneration = 1 << 5

	ListCursor = 1 << 1
	ListLimit  = 1 << 2
	ListPrefix = 1 << 3

	BackendFirstByteTimeout = 1 << 3
	BackendUseTLS           = 1 << 5
	BackendCertHostname     = 1 << 8
	BackendSNIHostname      = 1 << 11

	// NoneReady is the index that a select gives when its time runs out.
	NoneReady = 0xFFFFFFFF
	// MaxKeyBytes bounds a key of the KV Store.
	MaxKeyBytes = 1024

	// WallClock, MonotonicClock and Stdout are WASI's.
	WallClock      = 0
	MonotonicClock = 1
	Stdout         = 1
)

// InsertConfig is kv_insert_config.
type InsertConfig struct {
	Mode, _      uint32
	Metadata     string
	TTLSeconds   uint32
	IfGeneration uint64
}

// ListConfig is kv_list_config.
type ListConfig struct {
	Mode   uint32
	Cursor string
	Limit  uint32
	Prefix string
}

// BackendConfig is dynamic_backend_config.
type BackendConfig struct {
	HostOverride                               string
	ConnectMs, FirstByteMs, BetweenBytesMs     uint32
	TLSMinVersion, TLSMaxVersion               uint32
	CertHostname, CACert, Ciphers, SNIHostname string
	// The rest is for client certificates, keep-alives, pooling and health checks.
	_ [12]uint32
}
