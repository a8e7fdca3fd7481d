package redistest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// StartTLS runs a Redis that speaks only TLS. It also gives the file of its certificate, which is
// self-signed and for the given IP address.
func StartTLS(t testing.TB, certified string, options ...string) (server *Server, certificateFile string) {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil) // The system's random source never fails.
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "redistest"}, IPAddresses: []net.IP{net.ParseIP(certified)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
	}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	certificateFile, keyFile := filepath.Join(t.TempDir(), "certificate.pem"), filepath.Join(t.TempDir(), "key.pem")
	if err := errors.Join(certificateErr, keyErr, writePEM(certificateFile, "CERTIFICATE", certificate), writePEM(keyFile, "PRIVATE KEY", key)); err != nil {
		t.Fatal(err)
	}
	options = append(options, "--port", "0", "--tls-cert-file", certificateFile, "--tls-key-file", keyFile, "--tls-auth-clients", "no")
	return start(t, "rediss", "--tls-port", options), certificateFile
}

func writePEM(path, kind string, data []byte) error {
	return os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600)
}
