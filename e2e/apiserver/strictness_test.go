package apiserver

import (
	"strings"
	"testing"

	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
)

// The other tests here prove something only while the server refuses these.
func TestTheServerRefusesFaultyManifests(t *testing.T) {
	for want, text := range map[string]string{
		"selectors":      "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selectors: {a: b}, ports: [{port: 80}]}}",
		"addressee":      "{apiVersion: traefik.io/v1alpha1, kind: Middleware, metadata: {name: a}, spec: {forwardAuth: {addressee: x}}}",
		"spec.instances": "{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: a}, spec: {instances: 0}}",
	} {
		_, err := sharedCluster(t).TryApply(t.Context(), manifest.Parse(t, text)[0])
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that names %s", err, want)
		}
	}
}
