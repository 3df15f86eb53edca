package generators

import (
	"strings"

	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/owner"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// checkClashes reports each of the user's objects that a generated one would overwrite.
func (x *expansion) checkClashes(items []*item) {
	theirs := make(map[owner.Identity]*item, len(items))
	for _, it := range items {
		theirs[owner.Identity{Group: it.group, Object: it.Object}] = it
	}
	for _, o := range x.objects {
		id := owner.Identity{Group: names.APIGroup(o.APIVersion), Object: problem.Object{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}}
		it := theirs[id]
		if id.Namespace = ""; it == nil { // one with no namespace may be applied to this one
			it = theirs[id]
		}
		if it != nil && x.emits(o.Side) {
			source := x.taken[claimed{o.Kind, o.Namespace + "/" + o.Name}]
			problem.For(&x.problems, it.Object).Errorf("is among the input, but %s generates it too; %s", source.Source(), clashFix(it))
		}
	}
}

func clashFix(it *item) string {
	switch mark := yamlnode.Annotation(it.node, names.OwnerAnnotation); {
	case mark != "":
		return "it comes from another render (" + mark + "), so remove it, or use other names in one of them"
	case it.Namespace == "":
		return "remove it, or give it the namespace that it is meant for"
	case it.Kind == serviceKind.kind:
		return "remove it, or set service.existing to route to it"
	case it.Kind == "Ingress" || strings.HasSuffix(it.Kind, "Route"):
		return "remove it, or set route.existing: true to keep it"
	case it.Kind == "PersistentVolumeClaim":
		return "remove this manifest so that the bundle adopts the claim, or set another claimName"
	}
	return "remove or rename it"
}

// reserveService takes the name of a Service that an operator will make.
func (a *app) reserveService(name string, source problem.Reporter) {
	if name = a.namespace + "/" + name; a.claim(serviceKind.kind, name, source) {
		a.claim("operator's Service", name, source)
	}
}

// checkNames reports items that meet a generated name without being the same object.
func (x *expansion) checkNames(items []*item) {
	for _, it := range items {
		name := it.Namespace + "/" + it.Name
		if source, taken := x.taken[claimed{"operator's Service", name}]; taken && it.Kind == serviceKind.kind && it.group == "" {
			source.Errorf("the operator will make the Service %s, which is also among the input; rename or remove that one", name)
		}
		id := names.TraefikID(it.Namespace, it.Name)
		source, taken := x.taken[claimed{"Traefik id of the " + it.Kind, id}]
		if taken && strings.HasPrefix(it.group, "traefik.") &&
			(!x.isTaken(it.Kind, name) || it.group != x.platform.Traefik.APIGroup) {
			source.Errorf("the Traefik id %q also comes from %s among the input, and Traefik would use one for both; rename or remove that one", id, it.Object)
		}
	}
}
