package routing

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"net"
	"net/http"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"

	"krm-authentik.dev/krm-authentik/e2e/internal/authentik"
	"krm-authentik.dev/krm-authentik/e2e/internal/manifest"
)

// received is an app's answer to every request: what it saw.
type received struct {
	App    string // <service>:<target port>, or the name given to serveApp
	URI    string
	Header http.Header
	TLS    bool
}

// serveApp starts a stand-in for an app at an address.
func (s *site) serveApp(name, address string, certificate *tls.Certificate) {
	s.t.Helper()
	s.network.Serve(s.t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.appRequests.Add(1)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(received{App: name, URI: r.RequestURI, Header: r.Header, TLS: r.TLS != nil})
	}), certificate, address)
}

// startApps gives every Service with a selector one pod, with an app on each target port.
func (s *site) startApps(services ...*unstructured.Unstructured) {
	s.t.Helper()
	for _, object := range services {
		service := manifest.As[corev1.Service](s.t, object)
		if len(service.Spec.Selector) == 0 {
			continue
		}
		ip := s.addPod(service)
		for _, port := range service.Spec.Ports {
			number := strconv.Itoa(int(targetPort(port)))
			s.serveApp(service.Name+":"+number, net.JoinHostPort(ip, number), s.certificates[service.Name])
		}
	}
}

// startOutpost makes the Service that Authentik, or for the embedded outpost its chart, would.
func (s *site) startOutpost(outpost *authentik.Outpost, namespace string) {
	s.t.Helper()
	name, port := outpost.ServiceName, int32(9000)
	if outpost.Embedded {
		name, port = "authentik-server", 80
	}
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: port, TargetPort: intstr.FromInt32(9000)}}},
	}
	s.cluster.Add(s.t, service)
	addresses := []string{net.JoinHostPort(s.addPod(service), "9000")}
	for _, suffix := range []string{"", ".svc", ".svc.cluster.local"} {
		addresses = append(addresses, net.JoinHostPort(name+"."+namespace+suffix, strconv.Itoa(int(port))))
	}
	s.stopOutposts = append(s.stopOutposts, s.network.Serve(s.t, outpost, nil, addresses...))
}

// addPod does the EndpointSlice controller's work for one ready pod, and returns its address.
func (s *site) addPod(service *corev1.Service) string {
	s.t.Helper()
	ip := s.network.NewPodIP()
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta: metav1.ObjectMeta{
			Name: service.Name + "-pods", Namespace: service.Namespace,
			Labels: map[string]string{discoveryv1.LabelServiceName: service.Name},
		},
		AddressType: discoveryv1.AddressTypeIPv4,
		Endpoints:   []discoveryv1.Endpoint{{Addresses: []string{ip}, Conditions: discoveryv1.EndpointConditions{Ready: new(true)}}},
	}
	for _, port := range service.Spec.Ports {
		slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: new(port.Name), Port: new(targetPort(port))})
	}
	s.cluster.Add(s.t, slice)
	return ip
}

func targetPort(port corev1.ServicePort) int32 { return cmp.Or(port.TargetPort.IntVal, port.Port) }
