package routing

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"krm-authentik.dev/krm-authentik/e2e/internal/authentik"
	"krm-authentik.dev/krm-authentik/e2e/internal/fixture"
	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
	"krm-authentik.dev/krm-authentik/e2e/internal/product"
)

// site is one Platform and its apps, with namespaces and a domain that no other test uses.
type site struct {
	infrastructure
	t               *testing.T
	name, routeKind string

	// A test may set these before deploy.
	implementation authentik.Implementation
	platformSpec   string                      // more lines of the Platform's spec
	certificates   map[string]*tls.Certificate // by Service; these apps speak TLS

	rendered     manifest.Objects
	authentik    *authentik.Server
	outposts     []*authentik.Outpost
	stopOutposts []func()
	appRequests  atomic.Int64 // how many requests have reached any app
}

var siteCount atomic.Int64

func newSite(t *testing.T, routeKind string) *site {
	t.Helper()
	s := &site{
		infrastructure: sharedInfrastructure(t), t: t,
		name: fmt.Sprintf("site%03d", siteCount.Add(1)), routeKind: routeKind, implementation: authentik.GoOutpost,
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("Traefik's log:\n%s", s.traefik.Log(s.name))
		}
	})
	return s
}

func (s *site) domain() string             { return s.name + ".example.com" }
func (s *site) host(app string) string     { return app + "." + s.domain() }
func (s *site) authentikNamespace() string { return s.name + "-auth" }

// input returns the site's Platform and a bundle for each spec. Each is named by its key, which
// is also the first label of its host. In all of it, SITE stands for the site's name.
func (s *site) input(specs map[string]string) string {
	route := "{kind: " + s.routeKind + "}"
	if s.routeKind == "HTTPRoute" {
		route = "{kind: HTTPRoute, gateway: {name: traefik, namespace: traefik, sectionName: websecure}}"
	}
	text := fmt.Sprintf(`
apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: SITE}
spec:
  authentik: {url: "https://%s", namespace: %s}
  traefik: {version: 3.7.1}
  route: %s
  %s
`, s.host("auth"), s.authentikNamespace(), route, s.platformSpec)
	for name, spec := range specs {
		text += fmt.Sprintf(`---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: %s, namespace: SITE}
spec:
  host: %s%s
`, name, s.host(name), strings.ReplaceAll(spec, "\n", "\n  "))
	}
	return s.localize(text)
}

func (s *site) localize(text string) string { return strings.ReplaceAll(text, "SITE", s.name) }

// deploy renders and applies the bundles, starts a stand-in for every app and outpost, and
// waits for Traefik. Others are the user's own manifests, which go through the render too.
func (s *site) deploy(specs map[string]string, others ...string) {
	s.t.Helper()
	rendered := product.Render(s.t, strings.Join(append([]string{s.input(specs)}, others...), "\n---\n"))
	s.rendered = rendered
	// Routes go last, so that Traefik never shows one that is half configured.
	routes := rendered.OfKind(routeKinds...)
	s.cluster.Apply(s.t, rendered.Where(func(object *unstructured.Unstructured) bool { return !slices.Contains(routes, object) })...)
	s.startApps(rendered.OfKind("Service")...)
	s.authentik = authentik.Install(s.t, rendered)
	s.outposts = s.authentik.ProxyOutposts(s.t, s.implementation)
	for _, outpost := range s.outposts {
		s.startOutpost(outpost, cmp.Or(outpost.Namespace, s.authentikNamespace()))
	}
	s.cluster.Apply(s.t, routes...)
	fixture.Eventually(s.t, func() error { return s.traefik.Serves(s.domain(), len(routes)) })
}
