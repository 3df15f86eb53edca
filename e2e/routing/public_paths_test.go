package routing

import (
	"testing"

	"krm-authentik.dev/krm-authentik/e2e/internal/authentik"
)

// waysUp are spellings of /../ that some backend resolves. Traefik resolves only the first few.
var waysUp = []string{
	"/../", "/%2e%2e/", "/%2E./", "/./../", "//../",
	"/..%2F", "/..%2f", "%2F..%2F", "/%2e%2e%2f", "/.%2F..%2F", "/x%2F..%2F..%2F",
	`/..\`, "/..%5C", "/..%5c", "/x%5C..%5C..%5C", "/..;/", "/..;x=1/", "/..%3B/",
}

func between(prefix, suffix string) (paths []string) {
	for _, up := range waysUp {
		paths = append(paths, prefix+up+suffix)
	}
	return paths
}

// checkPaths requests each path anonymously, under both of Authentik's outposts.
func checkPaths(t *testing.T, forwardAuth string, public, protected []string) {
	t.Helper()
	for _, implementation := range []authentik.Implementation{authentik.GoOutpost, authentik.RustOutpost} {
		t.Run(string(implementation), func(t *testing.T) {
			forEachRouteKind(t, func(t *testing.T, s *site) {
				s.implementation = implementation
				s.deploy(map[string]string{"wiki": "\nservice: {port: 80}\nauth: {forwardAuth: " + forwardAuth + "}"})
				b := s.newBrowser()
				for _, path := range public {
					if got := b.get("wiki", path); got.app == nil {
						t.Errorf("%s: got %s, want the app's answer", path, got)
					}
				}
				for _, path := range protected {
					if got := b.get("wiki", path); !s.isLogin(got) {
						t.Errorf("%s: got %s, want the login page", path, got)
					}
				}
			})
		})
	}
}

func TestAPublicPathOpensWholeSegmentsOnly(t *testing.T) {
	checkPaths(t, "{publicPaths: [/api, /feed.xml]}",
		[]string{"/api", "/api/", "/api/v1/series", "/api?key=1", "/api/.well-known/a..b", "/api/a%20b", "/feed.xml"},
		append(between("/api", "admin"),
			"/", "/admin", "/apikeys", "/api.json", "/API", "/x/api", "/admin?/api", "/admin%0A/api", "/api%0A", "/feedaxml"))
}

func TestAnExactPathOpensNothingBelowIt(t *testing.T) {
	checkPaths(t, "{publicPaths: [{exact: /health}]}",
		[]string{"/health", "/health?full=1"},
		append(between("/health", "admin"), "/health/", "/health/x", "/healthz", "/x/health", "/health%0A"))
}

func TestARegexOpensWhatItMatches(t *testing.T) {
	checkPaths(t, `{publicPaths: [{regex: "^/share/[0-9]+$"}]}`,
		[]string{"/share/12"},
		[]string{"/share/", "/share/x", "/share/12/edit", "/x/share/12"})
}

func TestProtectedPathsCannotBeSpeltAnotherWay(t *testing.T) {
	protected := []string{
		"/admin", "/admin/", "/admin/users", "/admin?x=1", "/%61dmin", "//admin", "/./admin",
		"/admin%2Fusers", "/%2Fadmin", "/.%2Fadmin", "/admin;x=1", "/admin%5Cusers", "/admin/helper",
	}
	protected = append(protected, between("/blog", "admin")...)
	protected = append(protected, between("/admin/help", "users")...)
	checkPaths(t, "{protectedPaths: [/admin], publicPaths: [/admin/help]}",
		[]string{"/", "/blog", "/ad", "/administer", "/blog/admin", "/blog/a%20b", "/admin/help", "/admin/help/faq"},
		protected)
}

func TestAClientCannotClaimAPublicPathOrAnotherHost(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{
			"wiki": "\nservice: {port: 80}\nauth: {forwardAuth: {publicPaths: [/api]}}",
			"blog": "\nservice: {port: 80}\nauth: {forwardAuth: {publicPaths: [/admin]}}",
		})
		for name, value := range map[string]string{"X-Forwarded-Uri": "/api", "X-Forwarded-Host": s.host("blog")} {
			b := s.newBrowser()
			b.header.Set(name, value)
			if got := b.get("wiki", "/admin"); !s.isLogin(got) {
				t.Errorf("with %s: got %s, want the login page", name, got)
			}
		}
	})
}
