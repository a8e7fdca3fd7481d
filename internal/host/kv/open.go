package kv

import (
	"context"
	"errors"
	"strings"
)

// Open opens the Store that a URL names: memory:, file:PATH, redis://... or rediss://...
func Open(ctx context.Context, url string) (Store, error) {
	switch scheme, rest, _ := strings.Cut(url, ":"); {
	case url == "memory:":
		return NewMemory(nil), nil
	case scheme == "file" && rest != "":
		return OpenFile(strings.TrimPrefix(rest, "//"))
	case scheme == "redis" || scheme == "rediss":
		return OpenRedis(ctx, url)
	}
	return nil, errors.New("the URL is none of memory:, file:PATH, redis://HOST and rediss://HOST")
}
