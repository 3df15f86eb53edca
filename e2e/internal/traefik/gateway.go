package traefik

import (
	"net"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"krm-authentik.dev/krm-authentik/e2e/internal/cluster"
	"krm-authentik.dev/krm-authentik/e2e/internal/network"
)

// addClassesAndGateway creates the IngressClass traefik and the Gateway traefik/traefik, whose
// listeners are named after the entry points and take routes from every namespace.
func (p *Traefik) addClassesAndGateway(t testing.TB, c *cluster.Cluster, authority *network.Authority) {
	t.Helper()
	const name = "traefik"
	listener := func(entryPoint gatewayv1.SectionName, address *net.TCPAddr, protocol gatewayv1.ProtocolType) gatewayv1.Listener {
		return gatewayv1.Listener{
			Name: entryPoint, Port: gatewayv1.PortNumber(address.Port), Protocol: protocol,
			AllowedRoutes: &gatewayv1.AllowedRoutes{Namespaces: &gatewayv1.RouteNamespaces{From: new(gatewayv1.NamespacesFromAll)}},
		}
	}
	web := listener("web", p.web, gatewayv1.HTTPProtocolType)
	websecure := listener("websecure", p.websecure, gatewayv1.HTTPSProtocolType)
	websecure.TLS = &gatewayv1.ListenerTLSConfig{CertificateRefs: []gatewayv1.SecretObjectReference{{Name: name}}}

	c.Add(t,
		&networkingv1.IngressClass{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       networkingv1.IngressClassSpec{Controller: "traefik.io/ingress-controller"},
		},
		&gatewayv1.GatewayClass{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       gatewayv1.GatewayClassSpec{ControllerName: "traefik.io/gateway-controller"},
		},
		&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: name},
			Type:       corev1.SecretTypeTLS,
			Data:       network.SecretData(t, authority.Issue(t, "gateway.example.com")),
		},
		&gatewayv1.Gateway{
			ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: name},
			Spec:       gatewayv1.GatewaySpec{GatewayClassName: name, Listeners: []gatewayv1.Listener{web, websecure}},
		},
	)
}
