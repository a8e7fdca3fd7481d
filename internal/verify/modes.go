package verify

import (
	"cmp"
	"slices"

	"pulse/internal/project"
)

// Select returns a project for each profile named or, when none is, for every mode.
func Select(base *project.Project, names []string) ([]*project.Project, error) {
	if len(names) == 0 {
		return everyMode(base), nil
	}
	var projects []*project.Project
	for _, name := range names {
		p, err := base.Select(name)
		if err != nil {
			return nil, err
		}
		projects = append(projects, p)
	}
	return projects, nil
}

// everyMode returns a project for each of the five running modes, with base's mode first. Where the
// config has no profile for a mode, one is derived from a profile of the same host, or else from base.
func everyMode(base *project.Project) []*project.Project {
	var projects []*project.Project
	candidates := append([]*project.Profile{base.Profile}, base.Profiles...)
	for _, mode := range []struct {
		host   project.Host
		target project.Target
	}{
		{project.HostStandalone, project.TargetNative},
		{project.HostNode, project.TargetNative}, {project.HostNode, project.TargetJavaScript},
		{project.HostFastly, project.TargetNative}, {project.HostFastly, project.TargetJavaScript},
	} {
		sameHost := slices.DeleteFunc(slices.Clone(candidates), func(p *project.Profile) bool { return p.Host != mode.host })
		var profile *project.Profile
		if i := slices.IndexFunc(sameHost, func(p *project.Profile) bool { return p.Target == mode.target }); i >= 0 {
			profile = sameHost[i]
		} else {
			profile = derive(append(sameHost, base.Profile)[0], mode.host, mode.target)
		}
		at := len(projects)
		if profile == base.Profile {
			at = 0
		}
		projects = slices.Insert(projects, at, &project.Project{Config: base.Config, Profile: profile})
	}
	return projects
}

func derive(from *project.Profile, host project.Host, target project.Target) *project.Profile {
	profile := *from
	profile.Host, profile.Target = host, target
	profile.Name = profile.Mode()
	profile.Grip = cmp.Or(profile.Grip, from.ActiveGrip())
	if host == project.HostFastly && from.Host != host {
		// Nothing is deployed from a derived profile, so it need not name the service's backends and stores.
		profile.Fastly.Bindings.DynamicBackends, profile.Fastly.Bindings.AnyStore = true, true
		profile.Fastly.Bindings.Grip = cmp.Or(profile.Fastly.Bindings.Grip, from.Grip)
	}
	return &profile
}
