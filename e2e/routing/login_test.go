package routing

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"krm-authentik.dev/krm-authentik/e2e/internal/authentik"
	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
	"krm-authentik.dev/krm-authentik/e2e/internal/product"
)

var alice = authentik.User{Username: "alice", Email: "alice@example.com", Groups: []string{"staff"}}

const protectedApp = `
service: {port: 80, targetPort: 8080}
auth:
  allow: {groups: [staff]}
  forwardAuth: {}`

func TestALoginLeadsBackToTheRightBackend(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{"wiki": protectedApp, "books": `
service:
  ports: {metrics: {port: 9100}, web: {port: 80, targetPort: 3000}}
route: {port: web}
auth:
  allow: {groups: [staff]}
  forwardAuth: {}`})
		s.authentik.AddUser(t, alice)

		for app, backend := range map[string]string{"wiki": "wiki:8080", "books": "books:3000"} {
			got, err := s.newBrowser().tryLogIn(app, "/page?id=1", "alice")
			if err != nil || got.app == nil {
				t.Fatalf("%s: got %s, %v", app, got, err)
			}
			if got.app.App != backend || got.app.URI != "/page?id=1" || got.app.Header.Get("X-authentik-username") != "alice" {
				t.Errorf("got %+v, want alice at %s", got.app, backend)
			}
		}
		if got := s.appRequests.Load(); got != 2 {
			t.Errorf("the apps saw %d requests, want only the two that were signed in", got)
		}
	})
}

func TestOnlyThoseAllowedCanLogIn(t *testing.T) {
	s := newSite(t, "Ingress")
	s.deploy(map[string]string{"wiki": `
service: {port: 80}
auth:
  allow: {groups: [staff], users: [guest]}
  roles: {editor: Editor}
  forwardAuth: {}`})

	for _, c := range []struct {
		user authentik.User
		want error
	}{
		{alice, nil},
		{authentik.User{Username: "guest"}, nil},
		{authentik.User{Username: "member", Groups: []string{"app-wiki"}}, nil},
		{authentik.User{Username: "editor", Groups: []string{"app-wiki-editor"}}, nil},
		{authentik.User{Username: "stranger", Groups: []string{"app-books"}}, authentik.ErrDenied},
	} {
		s.authentik.AddUser(t, c.user)
		got, err := s.newBrowser().tryLogIn("wiki", "/", c.user.Username)
		if !errors.Is(err, c.want) || (got.app != nil) != (c.want == nil) {
			t.Errorf("%s: got %s and error %v, want error %v", c.user.Username, got, err, c.want)
		}
	}
}

func TestEachAppUsesItsOwnOutpost(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.platformSpec = "outposts: {edge: {type: proxy, name: Edge of SITE}, builtin: {type: proxy, embedded: true}}"
		apps := map[string]string{}
		for _, outpost := range []string{"proxy", "edge", "builtin"} {
			apps[outpost] = "\nservice: {port: 80}\nauth: {allow: {anyUser: true}, forwardAuth: {outpost: " + outpost + "}}"
		}
		s.deploy(apps)

		for app, want := range map[string]string{
			"proxy": s.name + "-proxy-outpost", "edge": "Edge of " + s.name, "builtin": "authentik Embedded Outpost",
		} {
			b := s.logIn(app, authentik.User{Username: app + "-user"})
			if got := b.reach(app, "/").Header.Get("X-authentik-meta-outpost"); got != want {
				t.Errorf("%s was checked by outpost %q, want %q", app, got, want)
			}
		}
	})
}

func TestALoginWorksWhateverTheRouteIsCalledOrRanked(t *testing.T) {
	for _, kind := range []string{"Ingress", "IngressRoute"} {
		t.Run(kind, func(t *testing.T) {
			s := newSite(t, kind)
			apps := map[string]string{
				"two--dashes":           protectedApp,
				strings.Repeat("x", 63): protectedApp + "\ncomponent: long",
			}
			if kind == "Ingress" {
				apps["ranked"] = protectedApp + "\nroute: {annotations: {traefik.ingress.kubernetes.io/router.priority: '5000'}}"
			}
			s.deploy(apps)
			for app := range apps {
				s.logIn(app, authentik.User{Username: app, Groups: alice.Groups})
			}
		})
	}
}

func TestARouteMadeElsewhereIsProtectedByTheReportedReference(t *testing.T) {
	s := newSite(t, "Ingress")
	bundles := map[string]string{"wiki": protectedApp + "\nroute: {existing: true}"}
	outputs := manifest.As[corev1.ConfigMap](t, product.Render(t, s.input(bundles)).Named(t, "ConfigMap", "wiki-outputs"))
	s.deploy(bundles, s.localize(`
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: from-a-chart
  namespace: SITE
  annotations:
    traefik.ingress.kubernetes.io/router.tls: "true"
    traefik.ingress.kubernetes.io/router.priority: "500"
    traefik.ingress.kubernetes.io/router.middlewares: `+outputs.Data["forwardAuth.middleware"]+`
spec:
  rules:
  - host: wiki.SITE.example.com
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: wiki, port: {number: 80}}}}]}`))

	if got := s.logIn("wiki", alice).reach("wiki", "/").Header.Get("X-authentik-username"); got != "alice" {
		t.Errorf("the app saw the user %q", got)
	}
}

func TestAnAppWithoutAuthIsOpen(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{"blog": "\nservice: {port: 80}\nauth: none"})
		if got := s.newBrowser().reach("blog", "/admin").App; got != "blog:80" {
			t.Errorf("reached %s", got)
		}
	})
}

func TestPlainHTTPIsRedirectedOrRefusedButNeverServed(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{"wiki": protectedApp + "\nroute: {redirectHTTP: true}", "books": protectedApp})

		got := s.newBrowser().open("http://" + s.host("wiki") + "/page?id=1")
		permanent := got.status == http.StatusMovedPermanently || got.status == http.StatusPermanentRedirect
		if want := "https://" + s.host("wiki") + "/page?id=1"; !permanent || got.location != want {
			t.Errorf("with redirectHTTP: got %s, want a permanent redirect to %s", got, want)
		}
		if got := s.newBrowser().open("http://" + s.host("books") + "/"); got.status != http.StatusNotFound {
			t.Errorf("without redirectHTTP: got %s, want 404", got)
		}
		if got := s.newBrowser().get("wiki", "/"); !s.isLogin(got) {
			t.Errorf("over HTTPS: got %s, want the login page", got)
		}
	})
}
