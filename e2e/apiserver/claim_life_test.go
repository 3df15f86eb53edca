package apiserver

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"krm-authentik.dev/krm-authentik/e2e/internal/fixture"
	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
	"krm-authentik.dev/krm-authentik/e2e/internal/product"
)

func renderClaim(t *testing.T, volume string) *unstructured.Unstructured {
	t.Helper()
	return product.Render(t, `
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: photos, namespace: claims}
spec: {volumes: {data: `+volume+`}}
`).Named(t, "PersistentVolumeClaim", "photos-data")
}

func addDefaultClass(t *testing.T, name string) {
	t.Helper()
	sharedCluster(t).Add(t, &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{Name: name, Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}},
		Provisioner: "example.com/none", AllowVolumeExpansion: new(true),
	})
	// Admission reads classes from a cache, so wait until a new claim would get this one.
	fixture.Eventually(t, func() error {
		probe := manifest.As[corev1.PersistentVolumeClaim](t, renderClaim(t, "{}"))
		probe.Name, probe.Namespace = "probe", metav1.NamespaceDefault
		if err := sharedCluster(t).Create(t.Context(), probe, client.DryRunAll); err != nil {
			return err
		}
		if got := ptr.Deref(probe.Spec.StorageClassName, "no class"); got != name {
			return fmt.Errorf("a new claim gets %q, want the default class %s", got, name)
		}
		return nil
	})
}

func storedClaim(t *testing.T) *corev1.PersistentVolumeClaim {
	t.Helper()
	claim := &corev1.PersistentVolumeClaim{}
	if err := sharedCluster(t).Get(t.Context(), client.ObjectKey{Namespace: "claims", Name: "photos-data"}, claim); err != nil {
		t.Fatal(err)
	}
	return claim
}

// provision does the storage driver's work: the claim is bound, at the size that it asks for.
func provision(t *testing.T) {
	t.Helper()
	claim := storedClaim(t)
	claim.Status.Phase, claim.Status.Capacity = corev1.ClaimBound, claim.Spec.Resources.Requests
	if err := sharedCluster(t).Status().Update(t.Context(), claim); err != nil {
		t.Fatal(err)
	}
}

// autoResize does a resizer's work, and then the driver's.
func autoResize(t *testing.T, size string) {
	t.Helper()
	claim := storedClaim(t)
	claim.Spec.Resources.Requests[corev1.ResourceStorage] = resource.MustParse(size)
	if err := sharedCluster(t).Update(t.Context(), claim, client.FieldOwner("resizer")); err != nil {
		t.Fatal(err)
	}
	provision(t)
}

// reconcile models Flux's controller, which does not run here: it applies a claim, unless
// the claim exists and is annotated to be created only.
func reconcile(t *testing.T, claim *unstructured.Unstructured) {
	t.Helper()
	c := sharedCluster(t)
	exists := c.Get(t.Context(), client.ObjectKeyFromObject(claim), &corev1.PersistentVolumeClaim{}) == nil
	if !exists || claim.GetAnnotations()["kustomize.toolkit.fluxcd.io/ssa"] != "IfNotPresent" {
		c.Apply(t, claim)
	}
}

func wantSize(t *testing.T, want string) {
	t.Helper()
	if got := storedClaim(t).Spec.Resources.Requests.Storage().String(); got != want {
		t.Errorf("the claim asks for %s, want %s", got, want)
	}
}

func TestAClaimGrowsInGit(t *testing.T) {
	addDefaultClass(t, "standard")
	reconcile(t, renderClaim(t, "{size: 2Gi}"))
	provision(t)
	reconcile(t, renderClaim(t, "{size: 4Gi}"))
	wantSize(t, "4Gi")
}

func TestAClaimWithAMaxSizeKeepsWhatTheResizerGaveIt(t *testing.T) {
	addDefaultClass(t, "standard")
	claim := renderClaim(t, "{size: 2Gi, maxSize: 10Gi}")
	reconcile(t, claim)
	provision(t)
	autoResize(t, storedClaim(t).Annotations["resize.kubesphere.io/storage-limit"])

	reconcile(t, claim)
	wantSize(t, "10Gi")

	// This is the failure that the annotation prevents.
	if _, err := sharedCluster(t).TryApply(t.Context(), claim); err == nil || !strings.Contains(err.Error(), "can not be less than") {
		t.Errorf("writing the size back: got %v, want a refusal", err)
	}
}

func TestAClaimWithNoClassGetsTheDefaultAndKeepsIt(t *testing.T) {
	addDefaultClass(t, "first")
	claim := renderClaim(t, "{}")
	reconcile(t, claim)
	provision(t)

	// Of two defaults the newer wins, and at a tie the first by name.
	addDefaultClass(t, "a-newer-one")
	reconcile(t, claim)
	reconcile(t, renderClaim(t, "{class: first}"))
	if got := ptr.Deref(storedClaim(t).Spec.StorageClassName, "no class"); got != "first" {
		t.Errorf("the claim has class %q", got)
	}
}
