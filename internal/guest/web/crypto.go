package web

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/base64"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/sha256"
)

// Sha256 is ctx.crypto.sha256.
func Sha256(text *js.String, encoding js.Value) *js.String {
	js.Charge(len(text.Text))
	return encodeDigest(sha256.Sum(text.UTF8()), encoding)
}

// HmacSha256 is ctx.crypto.hmacSha256.
func HmacSha256(key, text *js.String, encoding js.Value) *js.String {
	js.Charge(len(key.Text) + len(text.Text))
	return encodeDigest(sha256.HMAC(key.UTF8(), text.UTF8()), encoding)
}

func encodeDigest(digest string, encoding js.Value) *js.String {
	name := ""
	if encoding.IsString() {
		name = encoding.AsString().Text
	}
	if encoding == js.Undefined || name == "hex" {
		out := mem.NewBuffer()
		ascii.AppendHex(out, digest)
		return js.ASCII(out.Finish())
	}
	if name != "base64" && name != "base64url" {
		js.ThrowTypeError("The encoding must be hex, base64 or base64url")
	}
	return js.ASCII(base64.Encode(digest, name == "base64url"))
}

// Equal is ctx.crypto.equal. Its time depends on the lengths alone.
func Equal(a, b js.Value) bool {
	if !a.IsString() || !b.IsString() || len(a.AsString().Text) != len(b.AsString().Text) {
		return false
	}
	first, second, difference := a.AsString().Text, b.AsString().Text, byte(0)
	js.Charge(len(first) >> 2)
	for i := range len(first) {
		difference |= first[i] ^ second[i]
	}
	return difference == 0
}

// DecodeBase64URL is ctx.crypto.decodeBase64Url.
func DecodeBase64URL(text *js.String) *js.String {
	js.Charge(len(text.Text))
	data, ok := base64.Decode(text.Text, true)
	decoded := js.FromUTF8(data)
	if !ok || decoded == nil {
		js.ThrowTypeError("The text is not base64url of UTF-8")
	}
	return decoded
}
