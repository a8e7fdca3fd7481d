package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"testing/fstest"
	"time"
)

type file struct {
	name       string
	data       []byte
	executable bool
}

// folderOf puts the files in one folder, with a fixed time so that equal content gives equal archives.
func folderOf(folder string, files []file) fs.FS {
	fixed := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	tree := fstest.MapFS{folder: {Mode: fs.ModeDir | 0o755, ModTime: fixed}}
	for _, f := range files {
		entry := &fstest.MapFile{Data: f.data, Mode: 0o644, ModTime: fixed}
		if f.executable {
			entry.Mode = 0o755
		}
		tree[folder+"/"+f.name] = entry
	}
	return tree
}

// Both archives are written from memory to memory, which cannot fail.

func tarballOf(folder string, files []file) []byte {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	_ = archive.AddFS(folderOf(folder, files))
	_ = archive.Close()
	_ = compressed.Close()
	return out.Bytes()
}

func zipOf(folder string, files []file) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_ = archive.AddFS(folderOf(folder, files))
	_ = archive.Close()
	return out.Bytes()
}
