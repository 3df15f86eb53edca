package generators

import (
	"cmp"
	"slices"
	"strconv"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// backendPort is a port of a Service, by name or by number.
type backendPort struct {
	namespace, service, port string
}

// podPort is a port of the pods that a selector picks.
type podPort struct {
	namespace, selector, port string
}

// routedPorts returns each way to write the port that the bundle's generated route leads to.
func (a *app) routedPorts() []backendPort {
	r := a.spec.Route
	if r == nil || r.Existing || !a.present() {
		return nil
	}
	ports := []backendPort{{a.namespace, a.serviceName(), r.Port}}
	if port, found := a.spec.Service.Ports[r.Port]; found {
		ports = append(ports, backendPort{a.namespace, a.serviceName(), strconv.Itoa(port.Port)})
	}
	return ports
}

// protectedBackends also lists each under no namespace, for a route that has none yet.
func (x *expansion) protectedBackends() map[backendPort]*app {
	backends := map[backendPort]*app{}
	for _, a := range x.apps {
		for _, port := range a.routedPorts() {
			if a.protected() {
				backends[port], backends[backendPort{"", port.service, port.port}] = a, a
			}
		}
	}
	return backends
}

func (a *app) podPort(name string) podPort {
	s := a.spec.Service
	return podPort{a.namespace, describeLabels(s.Selector), cmp.Or(s.Ports[name].TargetPort, strconv.Itoa(s.Ports[name].Port))}
}

func isExposed(serviceType string) bool {
	return serviceType == "NodePort" || serviceType == "LoadBalancer"
}

// checkServices warns of the other bundles and Services that reach a protected app around its login.
func (x *expansion) checkServices(items []*item, backends map[backendPort]*app) {
	const why = "so it can be reached without the login, and with forged identity headers"
	pods := map[podPort]*app{}
	for _, a := range x.apps {
		if a.protected() && a.routedPorts() != nil && len(a.spec.Service.Selector) > 0 {
			pods[a.podPort(a.spec.Route.Port)] = a
		}
	}
	services := map[problem.Object]*item{}
	for _, it := range items {
		if it.Kind != serviceKind.kind || it.group != "" {
			continue
		}
		services[it.Object] = it
		for _, p := range yamlnode.List(it.node, "spec", "ports") {
			port := podPort{it.Namespace, describeLabels(yamlnode.StringMap(it.node, "spec", "selector")), cmp.Or(yamlnode.String(p, "targetPort"), yamlnode.String(p, "port"))}
			if other := pods[port]; other != nil && isExposed(yamlnode.String(it.node, "spec", "type")) {
				problem.For(&x.problems, it.Object).Warnf("exposes the port that %s protects, %s; use type ClusterIP", other.top.Source(), why)
			}
		}
	}
	for _, a := range x.apps {
		if a.spec.Service == nil || !a.present() {
			continue
		}
		a.checkExistingService(services, why)
		if other := a.opensPortOf(backends, pods); other != nil {
			a.at.At("service").Warnf("opens the port that %s protects, %s; give this bundle forwardAuth and type ClusterIP, or another port", other.top.Source(), why)
		}
	}
}

// opensPortOf returns another app whose protected port this one routes to or exposes with no login.
func (a *app) opensPortOf(backends map[backendPort]*app, pods map[podPort]*app) *app {
	s, routed := a.spec.Service, a.routedPorts()
	for _, port := range routed {
		if other := backends[port]; other != nil && !a.protected() {
			return other
		}
	}
	for _, name := range sortedKeys(s.Ports) {
		open := isExposed(s.Type) || routed != nil && a.spec.Route.Port == name && !a.protected()
		if other := pods[a.podPort(name)]; other != nil && other != a && open {
			return other
		}
	}
	return nil
}

func (a *app) checkExistingService(services map[problem.Object]*item, why string) {
	name := a.spec.Service.Existing
	it := cmp.Or(services[problem.Object{Kind: serviceKind.kind, Namespace: a.namespace, Name: name}], services[problem.Object{Kind: serviceKind.kind, Name: name}])
	if name == "" || it == nil {
		return
	}
	at := a.at.At("service.existing")
	if serviceType := yamlnode.String(it.node, "spec", "type"); isExposed(serviceType) && a.protected() {
		at.Warnf("%s is a %s, %s; use type ClusterIP", it.Object, serviceType, why)
	}
	routed, ports := a.routedPorts(), yamlnode.List(it.node, "spec", "ports")
	if routed == nil || ports == nil {
		return
	}
	// The route names the port by its number, where the bundle gives one.
	if wanted := routed[len(routed)-1].port; !slices.ContainsFunc(ports, func(p *yaml.Node) bool {
		return yamlnode.String(p, "port") == wanted || yamlnode.String(p, "name") == wanted
	}) {
		at.Errorf("%s has no port %s; set service.port to one that it has, such as %s", it.Object, wanted, yamlnode.String(ports[0], "port"))
	}
}
