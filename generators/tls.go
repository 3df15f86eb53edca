package generators

import (
	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
)

func (a *app) certificate() {
	type spec struct {
		SecretName string   `yaml:"secretName"`
		DNSNames   []string `yaml:"dnsNames"`
		IssuerRef  kindRef  `yaml:"issuerRef"`
	}
	r := a.spec.Route
	if r.ClusterIssuer == v1alpha1.None {
		return
	}
	source, secret := a.at.At("route.tlsSecret"), a.namespace+"/"+r.TLSSecret
	if a.claim("certificate Secret", secret, source) {
		a.claim(secretKind.kind, secret, source)
	}
	a.inApp(kind{"cert-manager.io/v1", "Certificate"}, a.named("", names.MaxSubdomain), manifest{
		body: withSpec{spec{r.TLSSecret, []string{a.spec.Host}, kindRef{"ClusterIssuer", r.ClusterIssuer}}},
	}, a.at.At("route"))
}

// transportName is empty where the route needs no ServersTransport, or cannot name one.
func (a *app) transportName() string {
	if r := a.spec.Route; r.Scheme != "https" || r.Kind == "HTTPRoute" {
		return ""
	}
	return a.named("", names.MaxSubdomain)
}

// serversTransport is written for every HTTPS backend: Traefik's default one checks the
// certificate against the pod's address, or not at all if the installation says so.
func (a *app) serversTransport() {
	type spec struct {
		ServerName         string   `yaml:"serverName,omitempty"`
		InsecureSkipVerify bool     `yaml:"insecureSkipVerify"`
		RootCAsSecrets     []string `yaml:"rootCAsSecrets,omitempty"`
	}
	r, name := a.spec.Route, a.transportName()
	if name == "" {
		return
	}
	transport := spec{ServerName: r.ServerName, InsecureSkipVerify: r.InsecureSkipVerify}
	if r.CASecret != "" {
		transport.RootCAsSecrets = []string{r.CASecret}
	}
	a.inApp(a.traefikKind("ServersTransport"), name, manifest{body: withSpec{transport}}, a.at.At("route.scheme"))
}
