package generators

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// foreignRule is a rule of a route among the items that leads to a backend.
type foreignRule struct {
	route *item
	hosts []string
	// hostPatterns are regexes for the hosts that it serves without naming them.
	hostPatterns []string
	// middlewares and backends have no namespace where the route has none.
	middlewares []middlewareRef
	backends    []backendPort
}

const anyHost = ""

func (r *foreignRule) addHost(host string) {
	if domain, isWildcard := strings.CutPrefix(host, "*"); isWildcard || host == anyHost {
		r.hostPatterns = append(r.hostPatterns, regexp.QuoteMeta(strings.ToLower(domain))+"$")
	} else {
		r.hosts = append(r.hosts, host)
	}
}

func (r foreignRule) covers(host string) bool {
	return slices.ContainsFunc(r.hostPatterns, func(pattern string) bool {
		matches, err := regexp.MatchString(pattern, host)
		return matches || err != nil
	})
}

func foreignRules(it *item) []foreignRule {
	switch it.Kind {
	case "Ingress":
		return ingressRules(it)
	case "IngressRoute":
		return ingressRouteRules(it)
	case "HTTPRoute":
		return httpRouteRules(it)
	}
	return nil
}

// needsNoLogin is true of the paths that must work before a login.
func needsNoLogin(path string) bool {
	return strings.HasPrefix(path+"/", outpostPath) || strings.HasPrefix(path, "/.well-known/acme-challenge/")
}

func ingressRules(it *item) []foreignRule {
	rule := foreignRule{route: it}
	for id := range strings.SplitSeq(yamlnode.Annotation(it.node, middlewaresAnnotation), ",") {
		if strings.Contains(id, "@") { // Traefik finds no Middleware by any other form
			rule.middlewares = append(rule.middlewares, middlewareRef{name: strings.TrimSpace(id)})
		}
	}
	addBackend := func(backend *yaml.Node) {
		service := yamlnode.Get(backend, "service")
		port := cmp.Or(yamlnode.String(service, "port", "number"), yamlnode.String(service, "port", "name"))
		rule.backends = append(rule.backends, backendPort{it.Namespace, yamlnode.String(service, "name"), port})
	}
	if fallback := yamlnode.Get(it.node, "spec", "defaultBackend"); fallback != nil {
		rule.addHost(anyHost)
		addBackend(fallback)
	}
	for _, r := range yamlnode.List(it.node, "spec", "rules") {
		paths := yamlnode.List(r, "http", "paths")
		guarded := slices.DeleteFunc(slices.Clone(paths), func(p *yaml.Node) bool { return needsNoLogin(yamlnode.String(p, "path")) })
		if len(paths) == 0 || len(guarded) > 0 {
			rule.addHost(yamlnode.String(r, "host"))
		}
		for _, p := range guarded {
			addBackend(yamlnode.Get(p, "backend"))
		}
	}
	return []foreignRule{rule}
}

func ingressRouteRules(it *item) []foreignRule {
	var rules []foreignRule
	for _, r := range yamlnode.List(it.node, "spec", "routes") {
		match, services := yamlnode.String(r, "match"), yamlnode.List(r, "services")
		rule := foreignRule{route: it, middlewares: namedMiddlewares(it, yamlnode.List(r, "middlewares")), backends: namedBackends(it, services)}
		// Matchers and their quoted arguments take turns.
		pieces, matcher, exempt := strings.Split(strings.ReplaceAll(match, `"`, "`"), "`"), "", false
		for i := 1; i < len(pieces); i += 2 {
			if before := strings.TrimSpace(pieces[i-1]); before != "," {
				matcher = before
			}
			switch {
			case strings.HasSuffix(matcher, "Host("):
				rule.addHost(pieces[i])
			case strings.HasSuffix(matcher, "HostRegexp("):
				rule.hostPatterns = append(rule.hostPatterns, pieces[i])
			default:
				exempt = exempt || needsNoLogin(pieces[i]) && !strings.ContainsAny(match, "|!")
			}
		}
		if len(rule.hosts)+len(rule.hostPatterns) == 0 {
			rule.addHost(anyHost)
		}
		if onlyRedirects := len(services) == 1 && yamlnode.String(services[0], "name") == "noop@internal"; !onlyRedirects && !exempt {
			rules = append(rules, rule)
		}
	}
	return rules
}

func httpRouteRules(it *item) []foreignRule {
	hosts := foreignRule{route: it}
	for _, host := range yamlnode.List(it.node, "spec", "hostnames") {
		hosts.addHost(yamlnode.String(host))
	}
	if len(hosts.hosts)+len(hosts.hostPatterns) == 0 {
		hosts.addHost(anyHost)
	}
	var rules []foreignRule
	for _, r := range yamlnode.List(it.node, "spec", "rules") {
		rule, matches := hosts, yamlnode.List(r, "matches")
		rule.backends = namedBackends(it, yamlnode.List(r, "backendRefs"))
		if len(rule.backends) == 0 || len(matches) > 0 &&
			!slices.ContainsFunc(matches, func(m *yaml.Node) bool { return !needsNoLogin(yamlnode.String(m, "path", "value")) }) {
			continue
		}
		for _, filter := range yamlnode.List(r, "filters") {
			if ref := yamlnode.Get(filter, "extensionRef"); yamlnode.String(ref, "kind") == "Middleware" {
				rule.middlewares = append(rule.middlewares, middlewareRef{it.Namespace, yamlnode.String(ref, "name")})
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

func namedMiddlewares(it *item, list []*yaml.Node) []middlewareRef {
	refs := make([]middlewareRef, len(list))
	for i, m := range list {
		refs[i] = middlewareRef{cmp.Or(yamlnode.String(m, "namespace"), it.Namespace), yamlnode.String(m, "name")}
	}
	return refs
}

func namedBackends(it *item, list []*yaml.Node) []backendPort {
	backends := make([]backendPort, len(list))
	for i, b := range list {
		backends[i] = backendPort{cmp.Or(yamlnode.String(b, "namespace"), it.Namespace), yamlnode.String(b, "name"), yamlnode.String(b, "port")}
	}
	return backends
}
