package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

const (
	routerAnnotation = names.TraefikAnnotationPrefix + "router."
	anyHost          = "any host"
	everyEntryPoint  = "every entry point"
	classPrefix      = "class "
)

// rule is one way in to an app, whichever kind of route says it.
type rule struct {
	// app is empty for a user's own route.
	app, route string
	// place is the requests that the rule takes: a host and path, or Traefik's expression.
	place string
	hosts []string
	// middlewares are in the form of an Ingress annotation, and listeners are entry points or Gateways.
	middlewares, listeners []string
	// backends are namespace/name:port.
	backends []string
}

var ruleReaders = map[string]func(*object) []*rule{
	"Ingress":      ingressRules,
	"IngressRoute": traefikRules, "IngressRouteTCP": traefikRules, "IngressRouteUDP": traefikRules,
	"HTTPRoute": gatewayRules, "GRPCRoute": gatewayRules, "TLSRoute": gatewayRules, "TCPRoute": gatewayRules, "UDPRoute": gatewayRules,
}

// readRules leaves out the rules that lead to no backend.
func readRules(o *object) []*rule {
	read := ruleReaders[o.Kind]
	// A bundle's other routes only lead to the outpost, or redirect to this one.
	if read == nil || o.generated() && (o.owner.Side != string(v1alpha1.EmitApps) || o.Name != names.Fit(o.owner.Bundle, names.MaxSubdomain)) {
		return nil
	}
	rules := slices.DeleteFunc(read(o), func(r *rule) bool { return len(r.backends) == 0 })
	for _, r := range rules {
		r.app, r.route = o.owner.Bundle, o.String()
	}
	return rules
}

func ingressRules(o *object) (rules []*rule) {
	middlewares := commaList(o.annotation(routerAnnotation + "middlewares"))
	listeners := traefikListeners(o, commaList(o.annotation(routerAnnotation+"entrypoints")))
	put := func(host, path string, backend *yaml.Node) {
		port := cmp.Or(yamlnode.String(backend, "service", "port", "number"), yamlnode.String(backend, "service", "port", "name"))
		rules = append(rules, &rule{
			place: place(host, path), hosts: []string{host}, middlewares: middlewares, listeners: listeners,
			backends: []string{o.Namespace + "/" + yamlnode.String(backend, "service", "name") + ":" + port},
		})
	}
	for _, r := range yamlnode.List(o.node, "spec", "rules") {
		for _, path := range yamlnode.List(r, "http", "paths") {
			put(cmp.Or(yamlnode.String(r, "host"), anyHost), typedPath(yamlnode.String(path, "pathType"), yamlnode.String(path, "path")), yamlnode.Get(path, "backend"))
		}
	}
	if backend := yamlnode.Get(o.node, "spec", "defaultBackend"); backend != nil {
		put(anyHost, "", backend)
	}
	return rules
}

var (
	plainMatch = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^Host\\(`([^`]+)`\\)(?: *&& *PathPrefix\\(`([^`]+)`\\))?$")
	})
	hostMatch = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("Host\\([`\"]([^`\"]+)") })
)

func traefikRules(o *object) (rules []*rule) {
	listeners := traefikListeners(o, scalars(o.node, "spec", "entryPoints"))
	for _, route := range yamlnode.List(o.node, "spec", "routes") {
		r := &rule{place: cmp.Or(yamlnode.String(route, "match"), anyHost), listeners: listeners, backends: backends(o, yamlnode.List(route, "services"))}
		for _, host := range hostMatch().FindAllStringSubmatch(r.place, -1) {
			r.hosts = append(r.hosts, host[1])
		}
		if parts := plainMatch().FindStringSubmatch(r.place); parts != nil {
			r.place = place(parts[1], parts[2])
		}
		for _, m := range yamlnode.List(route, "middlewares") {
			r.middlewares = append(r.middlewares, names.MiddlewareRef(cmp.Or(yamlnode.String(m, "namespace"), o.Namespace), yamlnode.String(m, "name")))
		}
		rules = append(rules, r)
	}
	return rules
}

func gatewayRules(o *object) (rules []*rule) {
	var listeners []string
	for _, parent := range yamlnode.List(o.node, "spec", "parentRefs") {
		listeners = append(listeners, strings.TrimSuffix("Gateway "+cmp.Or(yamlnode.String(parent, "namespace"), o.Namespace)+"/"+
			yamlnode.String(parent, "name")+"/"+yamlnode.String(parent, "sectionName"), "/"))
	}
	hosts := orElse(scalars(o.node, "spec", "hostnames"), anyHost)
	for _, r := range yamlnode.List(o.node, "spec", "rules") {
		var middlewares []string
		for _, filter := range yamlnode.List(r, "filters") {
			if name := yamlnode.String(filter, "extensionRef", "name"); name != "" {
				middlewares = append(middlewares, names.MiddlewareRef(o.Namespace, name))
			} else {
				middlewares = append(middlewares, inline(filter))
			}
		}
		for _, match := range orElse(yamlnode.List(r, "matches"), yamlnode.Mapping()) {
			path := typedPath(yamlnode.String(match, "path", "type"), yamlnode.String(match, "path", "value"))
			for _, p := range yamlnode.Pairs(match) {
				if p.Key.Value != "path" {
					path += " " + p.Key.Value + " " + inline(p.Value)
				}
			}
			for _, host := range hosts {
				rules = append(rules, &rule{
					place: place(host, path), hosts: []string{host}, middlewares: middlewares, listeners: listeners,
					backends: backends(o, yamlnode.List(r, "backendRefs")),
				})
			}
		}
	}
	return rules
}

func place(host, path string) string { return host + strings.TrimSuffix(path, "/") }

func typedPath(pathType, path string) string {
	if pathType == "Exact" || pathType == "RegularExpression" {
		return path + " (" + pathType + ")"
	}
	return path
}

// traefikListeners knows that a router with no entry point listens on all.
func traefikListeners(o *object, entryPoints []string) []string {
	return append(orElse(entryPoints, everyEntryPoint), classPrefix+cmp.Or(o.text("spec", "ingressClassName"), o.annotation("kubernetes.io/ingress.class")))
}

func backends(o *object, refs []*yaml.Node) (all []string) {
	for _, ref := range refs {
		all = append(all, cmp.Or(yamlnode.String(ref, "namespace"), o.Namespace)+"/"+yamlnode.String(ref, "name")+":"+yamlnode.String(ref, "port"))
	}
	return all
}

func orElse[T any](list []T, fallback T) []T {
	if len(list) == 0 {
		return []T{fallback}
	}
	return list
}

func scalars(n *yaml.Node, path ...string) (all []string) {
	for _, element := range yamlnode.List(n, path...) {
		all = append(all, yamlnode.String(element))
	}
	return all
}

func commaList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}
