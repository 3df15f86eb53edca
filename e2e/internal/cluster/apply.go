package cluster

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
)

// TryApply applies one object as a GitOps tool does: server-side, forced, with strict field
// validation. It returns the stored object. The namespace is created if it is missing.
func (c *Cluster) TryApply(ctx context.Context, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	stored := object.DeepCopy()
	namespaced, err := c.IsObjectNamespaced(stored)
	if err != nil {
		return nil, err
	}
	if namespaced {
		stored.SetNamespace(cmp.Or(stored.GetNamespace(), metav1.NamespaceDefault))
		if err := c.ensureNamespace(ctx, stored.GetNamespace()); err != nil {
			return nil, err
		}
	}
	body, err := stored.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return stored, c.Patch(ctx, stored, client.RawPatch(types.ApplyPatchType, body), client.FieldOwner("gitops"), client.ForceOwnership)
}

// Apply applies the objects in order, and deletes them when the test ends. It reports every
// warning and refusal before it stops the test, and returns the objects as stored.
func (c *Cluster) Apply(t testing.TB, objects ...*unstructured.Unstructured) manifest.Objects {
	t.Helper()
	var applied manifest.Objects
	for _, object := range objects {
		var warnings []string
		stored, err := c.TryApply(context.WithValue(t.Context(), warningRecorder{}, &warnings), object)
		for _, warning := range warnings {
			t.Errorf("%s drew a warning: %s", manifest.ID(object), warning)
		}
		if err != nil {
			text, _ := yaml.Marshal(object.Object)
			t.Errorf("%s was refused: %v\n%.3000s", manifest.ID(object), err, text)
			continue
		}
		c.deleteAfter(t, stored)
		applied = append(applied, stored)
	}
	if len(applied) < len(objects) {
		t.FailNow()
	}
	return applied
}

// warningRecorder adds the server's warnings to the list that a request's context holds under it.
type warningRecorder struct{}

func (key warningRecorder) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	// Endpoints are written on purpose, for Traefik before 3.1.
	if warnings, wanted := ctx.Value(key).(*[]string); wanted && !strings.HasPrefix(text, "v1 Endpoints is deprecated") {
		*warnings = append(*warnings, text)
	}
}

// Add creates objects that the cluster's owner or a controller would, and deletes them when
// the test ends.
func (c *Cluster) Add(t testing.TB, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		if err := c.ensureNamespace(t.Context(), cmp.Or(object.GetNamespace(), metav1.NamespaceDefault)); err != nil {
			t.Fatal(err)
		}
		if err := c.Create(t.Context(), object); err != nil {
			t.Fatalf("creating %T %s: %v", object, object.GetName(), err)
		}
		c.deleteAfter(t, object)
	}
}

func (c *Cluster) ensureNamespace(ctx context.Context, name string) error {
	if _, exists := c.namespaces.Load(name); exists {
		return nil
	}
	err := c.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
	if client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("creating its namespace: %w", err)
	}
	c.namespaces.Store(name, true)
	return nil
}

func (c *Cluster) deleteAfter(t testing.TB, object client.Object) {
	// With no controller, a deleted namespace would stay terminating and refuse new objects.
	if object.GetObjectKind().GroupVersionKind().Kind == "Namespace" {
		return
	}
	if _, registered := c.doomed.LoadOrStore(object.GetUID(), true); registered {
		return
	}
	t.Cleanup(func() {
		err := c.Delete(context.Background(), object, client.PropagationPolicy(metav1.DeletePropagationBackground))
		if client.IgnoreNotFound(err) != nil {
			t.Errorf("deleting %s: %v", object.GetName(), err)
		}
	})
}
