package generators

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
)

var serviceKind = kind{"v1", "Service"}

type serviceSpec struct {
	Type                  string            `yaml:"type"`
	ClusterIP             string            `yaml:"clusterIP,omitempty"`
	ExternalName          string            `yaml:"externalName,omitempty"`
	ExternalTrafficPolicy string            `yaml:"externalTrafficPolicy,omitempty"`
	IPFamilyPolicy        string            `yaml:"ipFamilyPolicy,omitempty"`
	Selector              map[string]string `yaml:"selector,omitempty"`
	Ports                 []servicePort     `yaml:"ports"`
}

type servicePort struct {
	Name        string `yaml:"name"`
	Port        int    `yaml:"port"`
	TargetPort  any    `yaml:"targetPort"`
	Protocol    string `yaml:"protocol"`
	AppProtocol string `yaml:"appProtocol,omitempty"`
	NodePort    int    `yaml:"nodePort,omitempty"`
}

func (a *app) serviceName() string {
	return cmp.Or(a.spec.Service.Existing, a.named("", names.MaxLabel))
}

func (a *app) service() {
	s, source := a.spec.Service, a.at.At("service")
	if s == nil || s.Existing != "" {
		return
	}
	spec := serviceSpec{Type: s.Type, ExternalTrafficPolicy: s.ExternalTrafficPolicy, Selector: s.Selector, Ports: a.servicePorts()}
	external := cmp.Or(s.External, &v1alpha1.External{})
	switch {
	case external.Hostname != "":
		spec.Type, spec.ExternalName = "ExternalName", external.Hostname
	case s.Type == "Headless":
		spec.Type, spec.ClusterIP = "ClusterIP", "None"
	case slices.ContainsFunc(external.Addresses, isIPv6):
		// kube-proxy uses only the endpoints of the families that the Service has.
		spec.IPFamilyPolicy = "PreferDualStack"
	}
	a.inApp(serviceKind, a.serviceName(), manifest{annotations: merged(a.backendAnnotations(), s.Annotations), body: withSpec{spec}}, source)
	if len(external.Addresses) > 0 {
		a.endpoints(external.Addresses, spec.Ports)
	}
}

func (a *app) servicePorts() []servicePort {
	var ports []servicePort
	for _, name := range sortedKeys(a.spec.Service.Ports) {
		p := a.spec.Service.Ports[name]
		port := servicePort{
			Name: name, Port: p.Port, TargetPort: numberOrName(cmp.Or(p.TargetPort, strconv.Itoa(p.Port))),
			Protocol: cmp.Or(p.Protocol, "TCP"), AppProtocol: p.AppProtocol, NodePort: p.NodePort,
		}
		// An HTTPRoute has no scheme of its own: Traefik takes it from here, or else guesses from the port.
		if r := a.spec.Route; r != nil && r.Kind == "HTTPRoute" && r.Port == name {
			port.AppProtocol = cmp.Or(p.AppProtocol, r.Scheme)
		}
		if p.NodePort != 0 {
			a.claim("node port", strconv.Itoa(p.NodePort)+"/"+port.Protocol, a.at.At("service.ports").Key(name))
		}
		ports = append(ports, port)
	}
	return ports
}

func numberOrName(port string) any {
	if number, err := strconv.Atoi(port); err == nil {
		return number
	}
	return port
}

// isIPv6 also places an address with placeholders: by a colon outside of them.
func isIPv6(address string) bool {
	return strings.Contains(strings.ReplaceAll(address, ":=", ""), ":")
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
