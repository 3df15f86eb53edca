package generators

import (
	"cmp"
	"strconv"

	"krm-authentik.dev/krm-authentik/internal/blueprint"
	"krm-authentik.dev/krm-authentik/internal/protocols"
)

// groupFileSize is where the groups go on in another file, short of the size that warns. Groups
// are only ever created, so it does no harm when one moves to the next file.
const groupFileSize = 200 << 10

type groupAttrs struct {
	// 2025.12 renamed parent to parents; each release ignores the other.
	Parent     *blueprint.Tag               `yaml:"parent,omitempty"`
	Parents    []*blueprint.Tag             `yaml:"parents,omitempty"`
	Attributes map[string]map[string]string `yaml:"attributes"`
}

func (a *app) ownGroup() string { return a.authentik.GroupPrefix + "-" + a.slug }

func (a *app) roleGroup(key string) string {
	return cmp.Or(a.spec.Auth.Roles[key].Group, a.ownGroup()+"-"+key)
}

func (x *expansion) groupFiles() {
	file, count := &blueprint.File{}, 0
	flush := func() {
		suffix := "groups"
		if count++; count > 1 {
			suffix += "-" + strconv.Itoa(count)
		}
		x.sharedBlueprint(suffix, file, "give the bundles fewer roles", x.at)
		file = &blueprint.File{}
	}
	for _, a := range x.apps {
		if protocols.AnyPresent(a.spec.Auth) {
			file.Add(a.groupEntries()...)
		}
		if file.Size() > groupFileSize {
			flush()
		}
	}
	if file.Size() > 0 {
		flush()
	}
}

// groupEntries creates groups and never updates them, so that members and attributes set by hand stay.
func (a *app) groupEntries() []blueprint.Entry {
	prefix, id := a.authentik.GroupPrefix, "group/"+a.slug
	attributes := map[string]string{prefix + "_instance": a.bundle, prefix + "_component": a.spec.Component}
	a.claim("group", a.ownGroup(), a.at.At("auth"))
	entries := []blueprint.Entry{{
		Model: blueprint.Group, ID: id, State: blueprint.Created, Identifiers: blueprint.Identifiers{Name: a.ownGroup()},
		Attrs: groupAttrs{Attributes: map[string]map[string]string{a.slug: attributes}},
	}}
	for _, key := range sortedKeys(a.spec.Auth.Roles) {
		role := a.spec.Auth.Roles[key]
		if role.Group != "" {
			continue
		}
		a.claim("group", a.roleGroup(key), a.at.At("auth.roles").Key(key))
		entries = append(entries, blueprint.Entry{
			Model: blueprint.Group, State: blueprint.Created, Identifiers: blueprint.Identifiers{Name: a.roleGroup(key)},
			Attrs: groupAttrs{
				Parent: blueprint.KeyOf(id), Parents: []*blueprint.Tag{blueprint.KeyOf(id)},
				Attributes: map[string]map[string]string{a.slug: merged(attributes, map[string]string{prefix + "_app_group": role.Value})},
			},
		})
	}
	return entries
}
