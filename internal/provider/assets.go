package provider

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
)

// AssetsKind is the kind of the effect that looks up an asset.
const AssetsKind = "assets"

// AssetFolders gives the absolute folder of each of the profile's asset stores.
func AssetFolders(p *project.Project) map[string]string {
	folders := map[string]string{}
	for store, assets := range p.Profile.Assets {
		folders[store] = p.Path(assets.Dir)
	}
	return folders
}

// AssetFiles gives the files that the profile's asset stores can serve, for a build to carry,
// and the folder within the build of each store.
func AssetFiles(p *project.Project) (files []File, folders map[string]string, err error) {
	sources := AssetFolders(p)
	folders = map[string]string{}
	for i, store := range slices.Sorted(maps.Keys(sources)) {
		// A store's name may be any text, so its folder is named by its place.
		folders[store] = "assets/" + strconv.Itoa(i+1)
		if files, err = appendStore(files, sources[store], folders[store]); err != nil {
			return nil, nil, diag.Errorf(diag.FileAccess, "The asset store %q cannot be read: %w.", store, err)
		}
	}
	return files, folders, nil
}

func appendStore(files []File, source, destination string) ([]File, error) {
	root, err := os.OpenRoot(source)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	// The marker is never served, and keeps the folder of an empty store in the build.
	files = append(files, File{Path: path.Join(destination, ".store")})
	var visit func(folder string, ancestors []fs.FileInfo) error
	visit = func(folder string, ancestors []fs.FileInfo) error {
		entries, err := fs.ReadDir(root.FS(), folder)
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			// Stat follows a link, and fails for one that leads out of the store.
			info, statErr := root.Stat(name)
			switch {
			case err != nil || statErr != nil || !host.IsPublicPath(name):
			case info.IsDir() && !slices.ContainsFunc(ancestors, func(above fs.FileInfo) bool { return os.SameFile(above, info) }):
				err = visit(name, append(ancestors, info))
			case info.Mode().IsRegular():
				var data []byte
				data, err = root.ReadFile(name)
				files = append(files, File{Path: path.Join(destination, name), Data: data})
			}
		}
		return err
	}
	top, err := root.Stat(".")
	if err == nil {
		err = visit(".", []fs.FileInfo{top})
	}
	return files, err
}
