package generators

import (
	"slices"
	"strings"

	"krm-authentik.dev/krm-authentik/internal/names"
)

type endpointPort struct {
	Name        string `yaml:"name"`
	Port        any    `yaml:"port"`
	Protocol    string `yaml:"protocol"`
	AppProtocol string `yaml:"appProtocol,omitempty"`
}

func (a *app) endpoints(addresses []string, servicePorts []servicePort) {
	ports := make([]endpointPort, len(servicePorts))
	for i, p := range servicePorts {
		ports[i] = endpointPort{p.Name, p.TargetPort, p.Protocol, p.AppProtocol}
	}
	sliced := slices.Contains(a.platform.Endpoints, "EndpointSlice")
	if slices.Contains(a.platform.Endpoints, "Endpoints") {
		a.legacyEndpoints(addresses, ports, sliced)
	}
	if sliced {
		a.endpointSlice("IPv4", slices.DeleteFunc(slices.Clone(addresses), isIPv6), ports)
		a.endpointSlice("IPv6", slices.DeleteFunc(slices.Clone(addresses), func(ip string) bool { return !isIPv6(ip) }), ports)
	}
}

func (a *app) legacyEndpoints(addresses []string, ports []endpointPort, sliced bool) {
	type address struct {
		IP string `yaml:"ip"`
	}
	type subset struct {
		Addresses []address      `yaml:"addresses"`
		Ports     []endpointPort `yaml:"ports"`
	}
	type body struct {
		Subsets []subset `yaml:"subsets"`
	}
	all := subset{Ports: ports}
	for _, ip := range addresses {
		all.Addresses = append(all.Addresses, address{ip})
	}
	labels := a.labels
	if sliced {
		labels = merged(labels, map[string]string{"endpointslice.kubernetes.io/skip-mirror": "true"})
	}
	a.inApp(kind{"v1", "Endpoints"}, a.serviceName(), manifest{labels: labels, body: body{[]subset{all}}}, a.at.At("service.external"))
}

func (a *app) endpointSlice(family string, addresses []string, ports []endpointPort) {
	type conditions struct {
		Ready bool `yaml:"ready"`
	}
	type endpoint struct {
		Addresses  []string   `yaml:"addresses"`
		Conditions conditions `yaml:"conditions"`
	}
	type body struct {
		AddressType string         `yaml:"addressType"`
		Endpoints   []endpoint     `yaml:"endpoints"`
		Ports       []endpointPort `yaml:"ports"`
	}
	if len(addresses) == 0 {
		return
	}
	slice := body{AddressType: family, Ports: ports}
	for _, ip := range addresses {
		// Traefik 3.1 to 3.6.0 skips an endpoint that does not say that it is ready.
		slice.Endpoints = append(slice.Endpoints, endpoint{[]string{ip}, conditions{Ready: true}})
	}
	labels := merged(a.labels, map[string]string{
		"kubernetes.io/service-name":             a.serviceName(),
		"endpointslice.kubernetes.io/managed-by": programName,
	})
	name := a.named("-"+strings.ToLower(family), names.MaxSubdomain)
	a.inApp(kind{"discovery.k8s.io/v1", "EndpointSlice"}, name, manifest{labels: labels, body: slice}, a.at.At("service.external"))
}
