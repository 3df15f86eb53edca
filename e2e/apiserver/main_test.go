// Package apiserver applies the output to a real kube-apiserver that has the upstream CRDs.
// No operator runs, so their webhooks are not tested.
package apiserver

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"krm-authentik.dev/krm-authentik/e2e/internal/cluster"
	"krm-authentik.dev/krm-authentik/e2e/internal/fixture"
	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
)

func TestMain(m *testing.M) { fixture.Run(m) }

// sharedCluster is used by one test at a time, since cases reuse names.
var sharedCluster = fixture.Shared(cluster.Start)

// applyTwice checks that the server accepts the objects, and that a second apply changes nothing.
func applyTwice(t *testing.T, objects manifest.Objects) {
	t.Helper()
	c := sharedCluster(t)
	first := c.Apply(t, objects...)
	for index, second := range c.Apply(t, objects...) {
		if second.GetKind() == "PersistentVolumeClaim" {
			// The server stores any claim's default status only at its next write.
			second.SetResourceVersion(first[index].GetResourceVersion())
		}
		if diff := cmp.Diff(first[index].Object, second.Object); diff != "" {
			t.Errorf("a second apply changed %s:\n%s", manifest.ID(second), diff)
		}
	}
}
