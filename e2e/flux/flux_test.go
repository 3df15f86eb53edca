// Package flux builds rendered folders with the code that Flux's kustomize-controller builds and
// substitutes with. No controller runs.
package flux

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"krm-authentik.dev/krm-authentik/e2e/internal/fixture"
	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
	"krm-authentik.dev/krm-authentik/e2e/internal/product"
)

func TestMain(m *testing.M) { fixture.Run(m) }

// source is the root of a Flux source, with a rendered folder at ./rendered.
type source struct {
	root string
	// variables holds the ConfigMaps and Secrets that substituteFrom can name.
	variables client.Client
}

func render(t *testing.T, input string, variables ...client.Object) source {
	t.Helper()
	s := source{t.TempDir(), fake.NewClientBuilder().WithObjects(variables...).Build()}
	if got := product.Run(t, input, "render", "-", "-o", filepath.Join(s.root, "rendered")); got.ExitCode != 0 {
		t.Fatalf("render exited with %d:\n%s", got.ExitCode, got.Stderr)
	}
	return s
}

// pointingAt returns a Flux Kustomization as a user would write it.
func pointingAt(path string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"path": path}}}
}

// build returns what the controller would apply for a Flux Kustomization, in strict mode.
func (s source) build(t *testing.T, kustomization *unstructured.Unstructured) manifest.Objects {
	t.Helper()
	path, _, _ := unstructured.NestedString(kustomization.Object, "spec", "path")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("building %s: %v", path, err)
		}
	}
	dir := filepath.Join(s.root, path)
	action, err := kustomize.NewGenerator(s.root, *kustomization).WriteFile(dir, kustomize.WithSaveOriginalKustomization())
	must(err)
	resources, err := kustomize.SecureBuild(s.root, dir, false)
	must(err)
	must(kustomize.CleanDirectory(dir, action))

	var objects manifest.Objects
	_, substitutes, _ := unstructured.NestedMap(kustomization.Object, "spec", "postBuild")
	for _, resource := range resources.Resources() {
		if substitutes {
			_, err := kustomize.SubstituteVariables(t.Context(), s.variables, *kustomization, resource, kustomize.SubstituteWithStrict(true))
			must(err)
		}
		text, err := resource.AsYAML()
		must(err)
		objects = append(objects, manifest.Parse(t, string(text))...)
	}
	return objects
}

// reconcile returns the generated Flux Kustomizations, and all that they apply.
func (s source) reconcile(t *testing.T) (kustomizations, applied manifest.Objects) {
	t.Helper()
	kustomizations = s.build(t, pointingAt("./rendered/flux"))
	for _, kustomization := range kustomizations {
		applied = append(applied, s.build(t, kustomization)...)
	}
	return kustomizations, applied
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
