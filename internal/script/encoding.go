package script

import (
	"encoding/base64"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/charmap"
)

// addEncodings adds the web's btoa, atob and TextEncoder, with which cases make credentials and binary bodies.
func (m *Module) addEncodings() {
	rethrow(m.vm.Set("btoa", func(text string) (string, error) {
		bytes, err := charmap.ISO8859_1.NewEncoder().Bytes([]byte(text))
		return base64.StdEncoding.EncodeToString(bytes), err
	}))
	rethrow(m.vm.Set("atob", func(text string) (string, error) {
		bytes, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		if err != nil {
			return "", err
		}
		return charmap.ISO8859_1.NewDecoder().String(string(bytes))
	}))
	rethrow(m.vm.Set("TextEncoder", func(call goja.ConstructorCall) *goja.Object {
		rethrow(call.This.Set("encode", func(text string) (*goja.Object, error) {
			return m.vm.New(m.vm.Get("Uint8Array"), m.vm.ToValue(m.vm.NewArrayBuffer([]byte(text))))
		}))
		return nil
	}))
}
