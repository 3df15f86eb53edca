package pipeline

import (
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/generators"
	"krm-authentik.dev/krm-authentik/internal/input"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/owner"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// Entry is one object of the output.
type Entry struct {
	// Generated is nil for an item that passes through.
	Generated *generators.Object
	// Item is the input item, wired if it is a workload. Beside Generated, it is the earlier
	// version that is replaced; for a new object, its Node is nil.
	Item input.Document
}

// Node builds the object. Call it once and let the result go, to keep a large render small.
func (e Entry) Node() *yaml.Node {
	if e.Generated == nil {
		return e.Item.Node
	}
	n := e.Generated.RNode().YNode()
	for _, p := range yamlnode.Pairs(yamlnode.Get(e.Item.Node, "metadata", "annotations")) {
		if belongsToRunner(p.Key.Value) {
			yamlnode.SetAnnotation(n, p.Key.Value, p.Value.Value)
		}
	}
	return n
}

// belongsToRunner is true of the annotations by which kpt and kustomize track an item and its file.
func belongsToRunner(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	switch domain {
	case "internal.config.kubernetes.io", "config.k8s.io", "kustomize.config.k8s.io", "internal.kpt.dev":
		return true
	}
	return domain == "config.kubernetes.io" && key != names.LocalOnlyAnnotation
}

func (e Entry) localOnly() bool {
	local := yamlnode.Annotation(e.Item.Node, names.LocalOnlyAnnotation)
	return e.Generated == nil && (e.Item.MeantForUs() || local != "" && local != "false")
}

// merge replaces or drops what an earlier run generated, and appends what is new. Expand has
// refused any other item that a generated object would replace.
func merge(items []input.Document, result generators.Result, problems *[]problem.Problem) []Entry {
	scope := owner.ScopeOf(result.Platform, result.Bundles)
	wanted := make(map[owner.Identity]*generators.Object, len(result.Objects))
	for i, o := range result.Objects {
		wanted[owner.Identity{Group: names.APIGroup(o.APIVersion), Object: problem.Object{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}}] = &result.Objects[i]
	}

	entries := make([]Entry, 0, len(items)+len(result.Objects))
	placed := map[*generators.Object]bool{}
	left := leftovers{problems: problems, scope: scope, told: map[string]bool{}}
	for i, item := range items {
		item.Node = result.Items[i].YNode()
		mark, generated := owner.Parse(yamlnode.Annotation(item.Node, names.OwnerAnnotation))
		switch replacement := wanted[owner.Identity{Group: item.Group(), Object: item.Object()}]; {
		case replacement != nil && !placed[replacement]:
			placed[replacement], entries = true, append(entries, Entry{replacement, item})
			left.adopted(item, mark)
		case generated && scope.Covers(mark) || replacement != nil:
			left.dropped(item, mark)
		default:
			entries = append(entries, Entry{Item: item})
			left.kept(item, mark, generated)
		}
	}
	for i := range result.Objects {
		if !placed[&result.Objects[i]] {
			entries = append(entries, Entry{Generated: &result.Objects[i]})
		}
	}
	return entries
}

// leftovers says, once for each cause, what becomes of earlier output that is not simply replaced.
type leftovers struct {
	problems *[]problem.Problem
	scope    owner.Scope
	told     map[string]bool
}

func (l leftovers) warnOnce(item input.Document, cause, format string, args ...any) {
	if !l.told[cause] {
		l.told[cause] = true
		problem.For(l.problems, item.Object()).Warnf(format, args...)
	}
}

func (l leftovers) adopted(item input.Document, mark owner.Owner) {
	if mark.Platform != l.scope.Platform && mark.Platform != "" {
		l.warnOnce(item, "platform "+mark.Platform, "was generated for the Platform %s; remove that Platform's ConfigMaps, or two blueprints will write the same apps", mark.Platform)
	}
}

func (l leftovers) dropped(item input.Document, mark owner.Owner) {
	if mark.Bundle != "" && !l.scope.Slugs[mark.Bundle] {
		l.warnOnce(item, "bundle "+mark.Bundle, "is dropped with the other objects of %s, whose bundle is gone; whatever it had in Authentik stays live unless it was applied with state: absent", mark.Bundle)
	}
}

func (l leftovers) kept(item input.Document, mark owner.Owner, generated bool) {
	if generated && l.scope.Knows(mark) {
		l.warnOnce(item, "side", "and the other generated objects of the %s side are passed through as they are, since emit is %s; remove them if no other run keeps them current", mark.Side, l.scope.Emit)
	}
}
