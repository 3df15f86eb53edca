// Package routing sends requests through a real Traefik that reads the unmodified output from
// a real API server. The outposts and the apps are stand-ins.
package routing

import (
	"testing"

	"krm-authentik.dev/krm-authentik/e2e/internal/cluster"
	"krm-authentik.dev/krm-authentik/e2e/internal/fixture"
	"krm-authentik.dev/krm-authentik/e2e/internal/network"
	"krm-authentik.dev/krm-authentik/e2e/internal/traefik"
)

func TestMain(m *testing.M) { fixture.Run(m) }

// infrastructure is what all tests share.
type infrastructure struct {
	cluster   *cluster.Cluster
	network   *network.Network
	authority *network.Authority
	traefik   *traefik.Traefik
}

var sharedInfrastructure = fixture.Shared(func(t testing.TB) infrastructure {
	i := infrastructure{cluster: cluster.Start(t), network: network.Start(t), authority: network.NewAuthority(t)}
	i.traefik = traefik.Start(t, i.cluster, i.network, i.authority)
	return i
})

var routeKinds = []string{"Ingress", "IngressRoute", "HTTPRoute"}

// forEachRouteKind gives the test a new, empty site for each kind of route.
func forEachRouteKind(t *testing.T, test func(*testing.T, *site)) {
	t.Helper()
	for _, kind := range routeKinds {
		t.Run(kind, func(t *testing.T) { test(t, newSite(t, kind)) })
	}
}
