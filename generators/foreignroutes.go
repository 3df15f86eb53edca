package generators

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/subst"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// foreignRule is a rule of a route among the items that leads to a backend.
type foreignRule struct {
	hosts []string
	// middlewares have no namespace where the route has none.
	middlewares []middlewareRef
}

func (a *app) reportExistingRoute() {
	if len(a.chain) > 0 && a.emits(v1alpha1.EmitApps) {
		a.at.At("route.existing").Infof("the route for %s must carry %s", a.spec.Host, a.chainAs(a.spec.Route.Kind))
	}
}

// chainAs says how a route of the kind refers to the bundle's Middlewares.
func (a *app) chainAs(kind string) string {
	var names []string
	for _, m := range a.chain {
		names = append(names, m.name)
	}
	switch kind {
	case "IngressRoute":
		return "middlewares: [{name: " + strings.Join(names, "}, {name: ") + "}], in the namespace " + a.namespace
	case "HTTPRoute":
		return "an ExtensionRef filter (group traefik.io, kind Middleware) for each of " + strings.Join(names, ", ") + ", in the namespace " + a.namespace
	}
	return "the annotation " + middlewaresAnnotation + ": " + joinRefs(a.chain)
}

// checkRoutes reports each route among the items that serves a bundle's host without its Middlewares.
func (x *expansion) checkRoutes(items []*item) {
	byHost := map[string]*app{}
	for _, a := range x.apps {
		if len(a.chain) > 0 && (a.spec.Route.Existing || a.protected()) {
			byHost[strings.ToLower(subst.Unmark(a.spec.Host))] = a
		}
	}
	chains := map[string][]middlewareRef{}
	for _, it := range items {
		if it.Kind == "Middleware" {
			chains[middlewareRef{it.Namespace, it.Name}.String()] = namedMiddlewares(it, yamlnode.List(it.node, "spec", "chain", "middlewares"))
		}
	}
	for _, it := range items {
		reported := map[*app]bool{}
		for _, rule := range foreignRules(it) {
			for _, host := range rule.hosts {
				if a := byHost[strings.ToLower(host)]; a != nil && !reported[a] && !a.carriedBy(rule, chains) {
					reported[a] = true
					a.reportOpenRoute(it)
				}
			}
		}
	}
}

func (a *app) carriedBy(rule foreignRule, chains map[string][]middlewareRef) bool {
	carried := map[string]bool{}
	for queue := slices.Clone(rule.middlewares); len(queue) > 0; queue = queue[1:] {
		if id := (middlewareRef{cmp.Or(queue[0].namespace, a.namespace), queue[0].name}).String(); !carried[id] {
			carried[id], queue = true, append(queue, chains[id]...)
		}
	}
	needed := a.chain
	if !a.spec.Route.Existing {
		needed = []middlewareRef{{a.namespace, a.middlewareName("-gatekeeper")}}
	}
	return !slices.ContainsFunc(needed, func(m middlewareRef) bool { return !carried[m.String()] })
}

func (a *app) reportOpenRoute(it *item) {
	r := problem.For(&a.problems, it.Object)
	report := r.Warnf
	if a.spec.Route.Existing {
		report = r.Errorf
	}
	report("serves %s without the Middlewares of %s, which leaves it open; add %s", a.spec.Host, a.top.Source(), a.chainAs(it.Kind))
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
	var rule foreignRule
	for id := range strings.SplitSeq(yamlnode.Annotation(it.node, middlewaresAnnotation), ",") {
		if strings.Contains(id, "@") { // Traefik finds no Middleware by any other form
			rule.middlewares = append(rule.middlewares, middlewareRef{name: strings.TrimSpace(id)})
		}
	}
	for _, r := range yamlnode.List(it.node, "spec", "rules") {
		paths := yamlnode.List(r, "http", "paths")
		if len(paths) == 0 || slices.ContainsFunc(paths, func(p *yaml.Node) bool { return !needsNoLogin(yamlnode.String(p, "path")) }) {
			rule.hosts = append(rule.hosts, yamlnode.String(r, "host"))
		}
	}
	return []foreignRule{rule}
}

func ingressRouteRules(it *item) []foreignRule {
	var rules []foreignRule
	for _, r := range yamlnode.List(it.node, "spec", "routes") {
		match, services := yamlnode.String(r, "match"), yamlnode.List(r, "services")
		// The arguments of the matchers; only a host can equal a bundle's host.
		arguments := strings.FieldsFunc(match, func(r rune) bool { return r == '`' || r == '"' })
		onlyRedirects := len(services) == 1 && yamlnode.String(services[0], "name") == "noop@internal"
		if !onlyRedirects && (strings.ContainsAny(match, "|!") || !slices.ContainsFunc(arguments, needsNoLogin)) {
			rules = append(rules, foreignRule{arguments, namedMiddlewares(it, yamlnode.List(r, "middlewares"))})
		}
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

func httpRouteRules(it *item) []foreignRule {
	var hosts []string
	for _, host := range yamlnode.List(it.node, "spec", "hostnames") {
		hosts = append(hosts, yamlnode.String(host))
	}
	var rules []foreignRule
	for _, r := range yamlnode.List(it.node, "spec", "rules") {
		matches := yamlnode.List(r, "matches")
		if len(yamlnode.List(r, "backendRefs")) == 0 || len(matches) > 0 &&
			!slices.ContainsFunc(matches, func(m *yaml.Node) bool { return !needsNoLogin(yamlnode.String(m, "path", "value")) }) {
			continue
		}
		rule := foreignRule{hosts: hosts}
		for _, filter := range yamlnode.List(r, "filters") {
			if ref := yamlnode.Get(filter, "extensionRef"); yamlnode.String(ref, "kind") == "Middleware" {
				rule.middlewares = append(rule.middlewares, middlewareRef{it.Namespace, yamlnode.String(ref, "name")})
			}
		}
		rules = append(rules, rule)
	}
	return rules
}
