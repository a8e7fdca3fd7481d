package node_test

import (
	"os"
	"strings"
	"testing"

	"pulse/internal/project"
)

func TestABuildCarriesItsAssets(t *testing.T) {
	large := strings.Repeat("0123456789", 60_000)
	for _, target := range []string{"native", "javascript"} {
		p := newProject(t, target, `import { lookup } from '@pulse-compute/assets'
app.get('/*', (ctx) => lookup(ctx, 'site', ctx.req.path))`, map[string]string{
			project.ConfigFile:  `export default { node: { host: 'node', target: '` + target + `', assets: { site: { dir: 'public' } } } }`,
			"public/index.html": "home", "public/deep/large.txt": large,
		})
		server := script(t, p)
		must(t, os.RemoveAll(p.Root))
		s := serve(t, server)
		s.expect("/", "200 home")
		s.expect("/deep/large.txt", "200 "+large)
		s.expect("/server.cjs", "404 ")
	}
}
