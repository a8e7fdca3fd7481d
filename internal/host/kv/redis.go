package kv

import (
	"context"
	"crypto/tls"
	_ "embed"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// RedisScript is the Lua that performs every operation, for all hosts.
//
//go:embed redis.lua
var RedisScript string

// errNoConnection marks a failure to connect, the TLS handshake included.
var errNoConnection = errors.New("no connection to Redis")

type redisStore struct {
	client *redis.Client
	script *redis.Script
}

// OpenRedis opens the Store at a redis:// or rediss:// URL. A server that is down is no
// error here: operations fail until it is back.
func OpenRedis(ctx context.Context, url string) (Store, error) {
	options, err := redis.ParseURL(url)
	// The client's options in a query would mean nothing to the Node host, which may share this URL.
	if err != nil || strings.Contains(url, "?") {
		// The parser's message would repeat the password.
		return nil, errors.New("the Redis URL is not of the form redis://[user:password@]host[:port][/database]")
	}
	// A repeated write that had taken place would come back as a conflict.
	options.MaxRetries = -1
	options.DialerRetries = 1
	options.ContextTimeoutEnabled = true
	dial := redis.NewDialer(options)
	options.Dialer = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errNoConnection, err)
		}
		return conn, nil
	}
	logging.Disable()
	r := &redisStore{client: redis.NewClient(options), script: redis.NewScript(RedisScript)}

	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := r.Get(ctx, "", "", nil); isMisconfigured(err) {
		return nil, errors.Join(fmt.Errorf("the Redis at %s cannot be used: %w", options.Addr, err), r.Close())
	}
	return r, nil
}

// isMisconfigured reports whether a failure is one that waiting will not mend.
func isMisconfigured(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted || errors.Is(err, ErrFormat) || redis.IsAuthError(err) || redis.HasErrorPrefix(err, "DB index")
}

func (r *redisStore) run(ctx context.Context, store, key string, arguments ...any) *redis.Cmd {
	keys := []string{
		"pulse:format", "pulse:generation", "pulse:keys:" + store, "pulse:expiry:" + store,
		"pulse:entry:" + strconv.Itoa(len(store)) + ":" + store + ":" + key,
	}
	command := r.script.Run(ctx, r.client, keys, arguments...)
	if err := command.Err(); redis.HasErrorPrefix(err, "PULSEFORMAT") {
		command.SetErr(fmt.Errorf("%w (%q)", ErrFormat, strings.TrimPrefix(err.Error(), "PULSEFORMAT ")))
	}
	return command
}

func (r *redisStore) Get(ctx context.Context, store, key string, buffer []byte) (*Entry, error) {
	record, err := r.run(ctx, store, key, "get").Text()
	if errors.Is(err, redis.Nil) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	digits, value, _ := strings.Cut(record, ":")
	generation, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return nil, errors.New("an entry in Redis was not written by Pulse")
	}
	return &Entry{Value: append(buffer, value...), Generation: generation}, nil
}

func (r *redisStore) Put(ctx context.Context, store, key string, write Write) (bool, error) {
	condition := "always"
	switch write.Condition {
	case IfAbsent:
		condition = "absent"
	case IfGeneration:
		condition = strconv.FormatUint(write.Generation, 10)
	}
	stored, err := r.run(ctx, store, key, "put", key, write.Value, write.TTL.Milliseconds(), condition).Bool()
	return stored, markUnknown(err)
}

func (r *redisStore) Delete(ctx context.Context, store, key string) error {
	return markUnknown(r.run(ctx, store, key, "delete", key).Err())
}

// markUnknown adds ErrUnknown to a write's failure, unless Redis refused it or never got it.
func markUnknown(err error) error {
	_, refused := errors.AsType[redis.Error](err)
	if err == nil || refused || errors.Is(err, ErrFormat) || errors.Is(err, redis.ErrPoolTimeout) || errors.Is(err, errNoConnection) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnknown, err)
}

func (r *redisStore) List(ctx context.Context, store string, query Query) (Page, error) {
	from, limit, err := query.bounds()
	if err != nil {
		return Page{}, err
	}
	keys, err := r.run(ctx, store, "", "list", from, query.Prefix, limit+1).StringSlice()
	return pageOf(keys, limit), err
}

func (r *redisStore) Close() error { return r.client.Close() }
