package generators

import (
	"cmp"
	"slices"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/subst"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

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

// routeCheck finds the routes among the items that lead to an app without its Middlewares.
type routeCheck struct {
	byHost    map[string]*app
	byBackend map[backendPort]*app
	// chains holds the links of each chain Middleware, by its reference.
	chains   map[string][]middlewareRef
	reported map[routeTo]bool
}

type routeTo struct {
	route *item
	app   *app
}

func (x *expansion) checkRoutes(items []*item, backends map[backendPort]*app) {
	c := routeCheck{map[string]*app{}, backends, map[string][]middlewareRef{}, map[routeTo]bool{}}
	for _, a := range x.apps {
		if len(a.chain) > 0 && (a.spec.Route.Existing || a.protected()) {
			c.byHost[a.plainHost()] = a
		}
	}
	var rules []foreignRule
	for _, it := range items {
		if rules = append(rules, foreignRules(it)...); it.Kind == "Middleware" {
			c.chains[middlewareRef{it.Namespace, it.Name}.String()] = namedMiddlewares(it, yamlnode.List(it.node, "spec", "chain", "middlewares"))
		}
	}
	named, broad := map[*app]bool{}, map[string][]foreignRule{}
	for _, rule := range rules {
		for _, host := range rule.hosts {
			if a := c.byHost[strings.ToLower(host)]; a != nil {
				named[a] = true
				c.check(rule, a, a.spec.Route.Existing, "serves "+a.spec.Host)
			}
		}
		if len(rule.hostPatterns) > 0 {
			broad[rule.route.Namespace] = append(broad[rule.route.Namespace], rule)
		}
	}
	// Where no route names the host, a wider one beside the app is taken to be the one that is meant.
	for _, a := range x.apps {
		if c.byHost[a.plainHost()] == a && a.spec.Route.Existing && !named[a] {
			for _, rule := range slices.Concat(broad[a.namespace], broad[""]) {
				if rule.covers(a.plainHost()) {
					c.check(rule, a, true, "serves "+a.spec.Host+" among other hosts,")
				}
			}
		}
	}
	for _, rule := range rules {
		for _, backend := range rule.backends {
			if a := c.byBackend[backend]; a != nil {
				c.check(rule, a, false, "leads to the Service "+backend.service)
			}
		}
	}
}

func (a *app) plainHost() string { return strings.ToLower(subst.Unmark(a.spec.Host)) }

func (c routeCheck) check(rule foreignRule, a *app, fatal bool, how string) {
	if c.reported[routeTo{rule.route, a}] || c.carries(rule, a) {
		return
	}
	c.reported[routeTo{rule.route, a}] = true
	r := problem.For(&a.problems, rule.route.Object)
	report := r.Warnf
	if fatal {
		report = r.Errorf
	}
	report("%s without the Middlewares of %s, which leaves it open; add %s", how, a.top.Source(), a.chainAs(rule.route.Kind))
}

func (c routeCheck) carries(rule foreignRule, a *app) bool {
	carried := map[string]bool{}
	for queue := slices.Clone(rule.middlewares); len(queue) > 0; queue = queue[1:] {
		if id := (middlewareRef{cmp.Or(queue[0].namespace, a.namespace), queue[0].name}).String(); !carried[id] {
			carried[id], queue = true, append(queue, c.chains[id]...)
		}
	}
	needed := a.chain
	if !a.spec.Route.Existing {
		needed = []middlewareRef{{a.namespace, a.middlewareName("-gatekeeper")}}
	}
	return !slices.ContainsFunc(needed, func(m middlewareRef) bool { return !carried[m.String()] })
}
