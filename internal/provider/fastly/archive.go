package fastly

import (
	"archive/tar"
	"bytes"
	"errors"

	"github.com/klauspost/compress/gzip"

	"pulse/internal/provider"
)

// archive gives the package that `fastly compute deploy` takes: a tar.gz of one folder. It holds no times or owners.
func archive(name string, files ...provider.File) (provider.File, error) {
	folder := plainName(name, '-')
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	entries := tar.NewWriter(compressed)
	for _, file := range files {
		if err := entries.WriteHeader(&tar.Header{Name: folder + "/" + file.Path, Mode: 0o644, Size: int64(len(file.Data))}); err != nil {
			return provider.File{}, err
		}
		if _, err := entries.Write(file.Data); err != nil {
			return provider.File{}, err
		}
	}
	err := errors.Join(entries.Close(), compressed.Close())
	return provider.File{Path: "pkg/" + folder + ".tar.gz", Data: packed.Bytes()}, err
}
