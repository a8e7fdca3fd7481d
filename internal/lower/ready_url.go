package lower

import (
	"slices"
	"strconv"
	"strings"
)

const (
	hostCharacters   = "abcdefghijklmnopqrstuvwxyz0123456789-._"
	targetCharacters = hostCharacters + "ABCDEFGHIJKLMNOPQRSTUVWXYZ~/?&=+,:@"
)

// isReadyURL reports whether a fetch may send a URL just as it is. It errs towards false: the module then checks
// and normalises the URL itself, which costs only bytes.
func isReadyURL(url string, origins []string) bool {
	scheme, rest, _ := strings.Cut(url, "://")
	authority, target, hasPath := strings.Cut(rest, "/")
	host, port, hasPort := strings.Cut(authority, ":")
	origin := scheme + "://" + authority
	usualPort, isHTTP := map[string]string{"http": "80", "https": "443"}[scheme]
	return isHTTP && hasPath && (origins == nil || slices.Contains(origins, origin)) &&
		host != "" && strings.Trim(host, hostCharacters) == "" && (!hasPort || port != usualPort && isPlainPort(port)) &&
		strings.Trim(target, targetCharacters) == "" && !strings.Contains("/"+target, "/.")
}

func isPlainPort(port string) bool {
	number, err := strconv.ParseUint(port, 10, 16)
	return err == nil && strconv.FormatUint(number, 10) == port
}
