package routing

import (
	"fmt"
	"net/http"
	"testing"

	"krm-authentik.dev/krm-authentik/e2e/internal/fixture"
	"krm-authentik.dev/krm-authentik/e2e/internal/product"
)

const partlyPublicApp = `
service: {port: 80}
route: {redirectHTTP: true}
auth:
  allow: {groups: [staff]}
  forwardAuth: {publicPaths: [/api], responseHeaders: [X-authentik-username]}`

// wantNothingThrough checks that no request reaches the app, public or signed in, on either entry point.
func wantNothingThrough(t *testing.T, s *site, signedIn *browser) {
	t.Helper()
	before := s.appRequests.Load()
	for _, b := range []*browser{s.newBrowser(), signedIn} {
		for _, path := range []string{"/", "/admin", "/api", "/outpost.goauthentik.io/../admin", "/outpost.goauthentik.io"} {
			for _, scheme := range []string{"https://", "http://"} {
				if got := b.open(scheme + s.host("wiki") + path); got.app != nil {
					t.Errorf("%s%s: got %s", scheme, path, got)
				}
			}
		}
	}
	if got := s.appRequests.Load() - before; got != 0 {
		t.Errorf("the app saw %d requests", got)
	}
}

func TestNothingGetsThroughWithTheOutpostDown(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{"wiki": partlyPublicApp})
		signedIn := s.logIn("wiki", alice)
		for _, stop := range s.stopOutposts {
			stop()
		}
		if got := signedIn.get("wiki", "/"); got.status != http.StatusInternalServerError {
			t.Errorf("got %s, want 500", got)
		}
		wantNothingThrough(t, s, signedIn)
	})
}

// The routes of a new app can arrive before Authentik has applied its blueprint.
func TestAnAppThatTheOutpostDoesNotKnowIsClosed(t *testing.T) {
	s := newSite(t, "Ingress")
	s.deploy(map[string]string{"blog": partlyPublicApp})
	later := product.Render(t, s.input(map[string]string{"blog": partlyPublicApp, "wiki": protectedApp}))
	s.cluster.Apply(t, later...)
	s.startApps(later.Named(t, "Service", "wiki"))
	fixture.Eventually(t, func() error { return s.traefik.Serves(s.domain(), len(later.OfKind("Ingress"))) })

	if got := s.newBrowser().get("wiki", "/api"); got.status != http.StatusBadRequest {
		t.Errorf("got %s, want the outpost's 400 rather than the other app's rules", got)
	}
}

func TestNothingGetsThroughWithAMiddlewareDeleted(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{"wiki": partlyPublicApp})
		signedIn := s.logIn("wiki", alice)
		waitForStatus := func(want int) {
			t.Helper()
			fixture.Eventually(t, func() error {
				if got := signedIn.get("wiki", "/"); got.status != want {
					return fmt.Errorf("got %s, want status %d", got, want)
				}
				return nil
			})
		}

		for _, name := range []string{"wiki-gatekeeper", "wiki-gatekeeper-headers"} {
			middleware := s.rendered.Named(t, "Middleware", name)
			if err := s.cluster.Delete(t.Context(), middleware); err != nil {
				t.Fatal(err)
			}
			waitForStatus(http.StatusNotFound)
			wantNothingThrough(t, s, signedIn)
			s.cluster.Apply(t, middleware)
			waitForStatus(http.StatusOK)
		}
	})
}
