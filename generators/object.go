package generators

import (
	"maps"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/owner"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/subst"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

const (
	programName    = "krm-authentik"
	nameLabel      = "app.kubernetes.io/name"
	componentLabel = "app.kubernetes.io/component"
	managedByLabel = "app.kubernetes.io/managed-by"
)

// Object is one generated Kubernetes object.
type Object struct {
	APIVersion, Kind, Namespace, Name string
	// Side is EmitApps or EmitAuthentik.
	Side v1alpha1.Emit
	// Slug is that of the object's bundle, or empty for an object that all bundles share.
	Slug string

	manifest     manifest
	platform     string
	substitution bool
}

type kind struct {
	apiVersion, kind string
}

// manifest is what an object holds beside its identity.
type manifest struct {
	labels, annotations map[string]string
	// body is a struct with the fields that follow metadata.
	body any
}

// withSpec is the body of most objects.
type withSpec struct {
	Spec any `yaml:"spec"`
}

// RNode builds the object's YAML, anew on each call: a large render need not hold it all at once.
func (o Object) RNode() *yaml.RNode {
	type metadata struct {
		Name        string            `yaml:"name"`
		Namespace   string            `yaml:"namespace"`
		Labels      map[string]string `yaml:"labels"`
		Annotations map[string]string `yaml:"annotations"`
	}
	type object struct {
		APIVersion string   `yaml:"apiVersion"`
		Kind       string   `yaml:"kind"`
		Metadata   metadata `yaml:"metadata"`
		Body       any      `yaml:",inline"`
	}
	mark := owner.Owner{Platform: o.platform, Side: string(o.Side), Bundle: o.Slug}
	annotations := merged(o.manifest.annotations, map[string]string{names.OwnerAnnotation: mark.String()})
	n := yamlnode.Of(object{o.APIVersion, o.Kind, metadata{o.Name, o.Namespace, o.manifest.labels, annotations}, o.manifest.body})
	if o.substitution {
		escapeForFlux(n)
	} else if alteredByFlux(n) {
		yamlnode.SetAnnotation(n, subst.OptOut, "disabled")
	}
	return yaml.NewRNode(n)
}

func escapeForFlux(n *yaml.Node) {
	yamlnode.Scalars(n, func(s *yaml.Node) {
		if escaped := subst.Escape(s.Value); escaped != s.Value {
			*s = *yamlnode.Text(escaped)
		}
	})
}

func alteredByFlux(n *yaml.Node) (altered bool) {
	yamlnode.Scalars(n, func(s *yaml.Node) { altered = altered || subst.Altered(s.Value) })
	return altered
}

func (x *expansion) add(o Object, source problem.Reporter) {
	o.platform, o.substitution = x.name, x.platform.Flux.Substitution
	if x.claim(o.Kind, o.Namespace+"/"+o.Name, source) {
		x.objects = append(x.objects, o)
	}
	if strings.HasPrefix(o.APIVersion, "traefik.") && o.Kind != "IngressRoute" { // whose id also holds a hash of its rule
		x.claim("Traefik id of the "+o.Kind, names.TraefikID(o.Namespace, o.Name), source)
	}
}

// addShared adds an object of the Platform to Authentik's namespace.
func (x *expansion) addShared(k kind, name string, m manifest, source problem.Reporter) {
	m.labels = merged(map[string]string{managedByLabel: programName}, m.labels)
	x.add(Object{APIVersion: k.apiVersion, Kind: k.kind, Namespace: x.authentik.Namespace, Name: name, Side: v1alpha1.EmitAuthentik, manifest: m}, source)
}

// merged returns a new map with the entries of all; a later one wins.
func merged(all ...map[string]string) map[string]string {
	result := map[string]string{}
	for _, m := range all {
		maps.Copy(result, m)
	}
	return result
}

// nameRef refers to an object in the same namespace.
type nameRef struct {
	Name string `yaml:"name"`
}

// kindRef refers to an object of one of several kinds.
type kindRef struct {
	Kind string `yaml:"kind"`
	Name string `yaml:"name"`
}

// labelSelector selects objects by their labels.
type labelSelector struct {
	MatchLabels map[string]string `yaml:"matchLabels"`
}

func serviceHost(name, namespace string) string {
	return name + "." + namespace + ".svc"
}
