package apiserver

import (
	"strings"
	"testing"

	"github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/yaml"

	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
	"krm-authentik.dev/krm-authentik/e2e/internal/product"
)

const ownerAnnotation = "krm-authentik.dev/owner"

// asApplied returns a render's objects as the server would get them. Two things are changed:
// variables in generated objects are filled in, as by Flux, and Traefik 2's API group, whose
// CRDs are not among the contracts, is checked against those of Traefik 3.
func asApplied(t *testing.T, render product.Result) manifest.Objects {
	t.Helper()
	objects := render.Objects(t)
	for index, object := range objects {
		object.SetAPIVersion(strings.Replace(object.GetAPIVersion(), "traefik.containo.us/", "traefik.io/", 1))
		annotations := object.GetAnnotations()
		if annotations[ownerAnnotation] == "" || annotations["kustomize.toolkit.fluxcd.io/substitute"] == "disabled" {
			continue
		}
		text, err := yaml.Marshal(object.Object)
		if err != nil {
			t.Fatal(err)
		}
		filled, err := envsubst.Eval(string(text), sampleValue)
		if err != nil {
			t.Fatalf("%s: %v", manifest.ID(object), err)
		}
		objects[index] = manifest.Parse(t, filled)[0]
	}
	return objects
}

// sampleValue gives a variable a value of the sort that its name suggests.
func sampleValue(variable string) (string, bool) {
	switch {
	case strings.HasSuffix(variable, "IP"), strings.HasSuffix(variable, "ADDRESS"):
		return "192.0.2.20", true
	case strings.HasSuffix(variable, "URL"):
		return "https://example.com", true
	default:
		return "example.com", true
	}
}
