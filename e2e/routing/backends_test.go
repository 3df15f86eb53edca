package routing

import (
	"crypto/tls"
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"krm-authentik.dev/krm-authentik/e2e/internal/authentik"
	"krm-authentik.dev/krm-authentik/e2e/internal/network"
)

func TestAnOutsideAddressIsReachedThroughTheEndpointSlice(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.serveApp("the NAS", "192.0.2.10:5000", nil)
		s.serveApp("the printer", "[2001:db8::10]:631", nil)
		s.deploy(map[string]string{
			"nas":     "\nservice: {port: 80, targetPort: 5000, external: {addresses: [192.0.2.10]}}\nauth: {allow: {groups: [staff]}, forwardAuth: {}}",
			"printer": "\nservice: {ports: {ipp: {port: 631}}, external: {addresses: ['2001:db8::10']}}\nauth: none",
		})
		if got := s.logIn("nas", alice).reach("nas", "/").App; got != "the NAS" {
			t.Errorf("nas reached %s", got)
		}
		if got := s.newBrowser().reach("printer", "/").App; got != "the printer" {
			t.Errorf("printer reached %s", got)
		}
	})
}

func TestAnExistingServiceIsRoutedTo(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{"wiki": "\nservice: {existing: from-a-chart, port: 80}\nauth: none"}, s.localize(`
apiVersion: v1
kind: Service
metadata: {name: from-a-chart, namespace: SITE}
spec:
  selector: {app: wiki}
  ports: [{name: web, port: 80, targetPort: 3000}]`))
		if got := s.newBrowser().reach("wiki", "/").App; got != "from-a-chart:3000" {
			t.Errorf("reached %s", got)
		}
	})
}

func TestAPlainBackendOnPort443IsNotTakenForTLS(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		s.deploy(map[string]string{"wiki": "\nservice: {port: 443}\nauth: none"})
		if s.newBrowser().reach("wiki", "/").TLS {
			t.Error("the app was reached over TLS")
		}
	})
}

func TestAnHTTPSBackendIsVerified(t *testing.T) {
	forEachRouteKind(t, func(t *testing.T, s *site) {
		const app = "\nservice: {port: 8443}\nroute: {scheme: https}\nauth: none"
		s.certificates = map[string]*tls.Certificate{
			"trusted":   s.authority.Issue(t, s.host("trusted")),
			"misnamed":  s.authority.Issue(t, "elsewhere.example.com"),
			"untrusted": network.NewAuthority(t).Issue(t, s.host("untrusted")),
		}
		// An HTTPRoute leaves it to a policy of the user's to say which name the certificate must have.
		var policies []string
		if s.routeKind == "HTTPRoute" {
			for name := range s.certificates {
				policies = append(policies, s.localize(strings.ReplaceAll(`
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: APP, namespace: SITE}
spec:
  targetRefs: [{group: "", kind: Service, name: APP}]
  validation: {hostname: APP.SITE.example.com, wellKnownCACertificates: System}`, "APP", name)))
			}
		}
		s.deploy(map[string]string{"trusted": app, "misnamed": app, "untrusted": app}, policies...)

		if !s.newBrowser().reach("trusted", "/").TLS {
			t.Error("the app was not reached over TLS")
		}
		for _, app := range []string{"misnamed", "untrusted"} {
			if got := s.newBrowser().get(app, "/"); got.status < http.StatusInternalServerError {
				t.Errorf("%s: got %s, want a server error", app, got)
			}
		}
	})
}

func TestABackendWithAPrivateCertificateCanBeTrusted(t *testing.T) {
	// An HTTPRoute can express neither way, and the bundle is refused.
	for _, kind := range []string{"Ingress", "IngressRoute"} {
		t.Run(kind, func(t *testing.T) {
			s := newSite(t, kind)
			private := network.NewAuthority(t)
			certificate := private.Issue(t, "appliance.lan")
			s.certificates = map[string]*tls.Certificate{"unchecked": certificate, "checked": certificate}
			s.cluster.Add(t, &corev1.Secret{
				ObjectMeta: metav1.ObjectMeta{Name: "private-ca", Namespace: s.name},
				Data:       map[string][]byte{"ca.crt": private.PEM()},
			})
			s.deploy(map[string]string{
				"unchecked": protectedApp + "\nroute: {scheme: https, insecureSkipVerify: true}",
				"checked":   protectedApp + "\nroute: {scheme: https, serverName: appliance.lan, caSecret: private-ca}",
			})
			for app := range s.certificates {
				user := authentik.User{Username: app + "-user", Groups: alice.Groups}
				if !s.logIn(app, user).reach(app, "/").TLS {
					t.Errorf("%s was not reached over TLS", app)
				}
			}
		})
	}
}
