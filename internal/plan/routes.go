package plan

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

const routerAnnotation = "traefik.ingress.kubernetes.io/router."

// route is what decides who reaches an app, whichever kind of route says it.
type route struct {
	app, name string
	// middlewares are in the form of an Ingress annotation, and listeners are entry points or Gateways.
	middlewares, listeners []string
}

func (s *side) addRoute(o *object) {
	r := &route{app: o.owner.Bundle, name: o.String()}
	ref := func(namespace, name string) string {
		if strings.Contains(name, "@") {
			return name
		}
		return names.TraefikRef(cmp.Or(namespace, o.Namespace), name)
	}
	switch o.Kind {
	case "Ingress":
		r.middlewares, r.listeners = commaList(o.annotation(routerAnnotation+"middlewares")), commaList(o.annotation(routerAnnotation+"entrypoints"))
		r.listeners = append(r.listeners, "class "+o.text("spec", "ingressClassName"))
	case "IngressRoute":
		for _, m := range nested(o.node, "routes", "middlewares") {
			r.middlewares = append(r.middlewares, ref(yamlnode.String(m, "namespace"), yamlnode.String(m, "name")))
		}
		for _, entryPoint := range yamlnode.List(o.node, "spec", "entryPoints") {
			r.listeners = append(r.listeners, entryPoint.Value)
		}
		r.listeners = append(r.listeners, "class "+cmp.Or(o.text("spec", "ingressClassName"), o.annotation("kubernetes.io/ingress.class")))
	case "HTTPRoute":
		for _, filter := range nested(o.node, "rules", "filters") {
			if name := yamlnode.String(filter, "extensionRef", "name"); name != "" {
				r.middlewares = append(r.middlewares, ref("", name))
			}
		}
		for _, parent := range yamlnode.List(o.node, "spec", "parentRefs") {
			r.listeners = append(r.listeners, strings.TrimSuffix("Gateway "+cmp.Or(yamlnode.String(parent, "namespace"), o.Namespace)+"/"+
				yamlnode.String(parent, "name")+"/"+yamlnode.String(parent, "sectionName"), "/"))
		}
	default:
		return
	}
	// A bundle's other routes only lead to the outpost, or redirect to this one.
	if !o.generated() {
		s.routes[r.name] = r
	} else if o.owner.Side == string(v1alpha1.EmitApps) && o.Name == names.Fit(r.app, names.MaxSubdomain) {
		s.routes[r.app] = r
	}
}

func nested(object *yaml.Node, outer, inner string) (all []*yaml.Node) {
	for _, element := range yamlnode.List(object, "spec", outer) {
		all = append(all, yamlnode.List(element, inner)...)
	}
	return all
}

func commaList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}

func (p *planner) reviewRoutes() {
	for key, current := range p.after.routes {
		r, old := p.about(current.app, aboutAccess), p.before.routes[key]
		if old == nil {
			if b := p.bundles[current.app]; b != nil && !slices.ContainsFunc(protocols(b), isPresent) {
				r.say(danger, "%s becomes reachable with no login", b.Spec.Host)
			}
			continue
		}
		for _, lost := range without(old.middlewares, current.middlewares) {
			if !p.explainedByLogin(current.app, lost) {
				r.say(danger, "%s no longer passes the Middleware %s, so access may widen", current.name, lost)
			}
		}
		if more := without(current.listeners, old.listeners); len(more) > 0 {
			r.say(danger, "%s becomes reachable through %s", current.name, more)
		}
	}
}

func isPresent(p v1alpha1.Protocol) bool { return p.State != v1alpha1.Absent }

// explainedByLogin is true of a bundle's own login Middlewares, whose loss reviewExposure judges.
func (p *planner) explainedByLogin(app, middleware string) bool {
	return p.bundles[app] != nil && strings.HasSuffix(middleware, "-"+names.TraefikID(app, "gatekeeper")+"@kubernetescrd")
}

// reviewExposure looks at the Services and Middlewares that stand between a client and an app.
func (p *planner) reviewExposure(before, after *object) {
	o := cmp.Or(after, before)
	r := p.about(o.owner.Bundle, aboutAccess)
	switch {
	case o.is("", "Service") && after != nil:
		outside := []string{"NodePort", "LoadBalancer"}
		if now := after.text("spec", "type"); slices.Index(outside, now) > slices.Index(outside, before.text("spec", "type")) {
			r.say(danger, "%s is reachable from outside the cluster as a %s, past any route and its login", o.Object, now)
		} else if slices.Contains(outside, now) && len(without(ports(after), ports(before))) > 0 {
			r.say(danger, "%s opens the ports %s outside the cluster, past any route and its login", o.Object, without(ports(after), ports(before)))
		}
	case o.Kind != "Middleware" || before == nil:
	case before.generated() && strings.Contains(before.text("spec", "forwardAuth", "address"), "/outpost.goauthentik.io/") &&
		before.Name == names.Fit(before.owner.Bundle+"-gatekeeper", names.MaxSubdomain):
		p.reviewGatekeeper(r, before, after)
	case after != nil && len(compareFields(specFields(before), specFields(after))) > 0:
		r.say(danger, "%s changes in a way that plan cannot judge, so access may widen", o.Object)
	}
}

func specFields(o *object) []field {
	return flatten(nil, "", cmp.Or(yamlnode.Get(o.node, "spec"), yamlnode.Mapping()))
}

func ports(service *object) (all []string) {
	for _, port := range yamlnode.List(service.node, "spec", "ports") {
		all = append(all, yamlnode.String(port, "port")+"/"+cmp.Or(yamlnode.String(port, "protocol"), "TCP"))
	}
	return all
}

func (p *planner) reviewGatekeeper(r reporter, before, after *object) {
	if after != nil {
		trusts := func(o *object) bool { return o.text("spec", "forwardAuth", "trustForwardHeader") == "true" }
		if trusts(after) && !trusts(before) {
			r.say(danger, "the login starts to trust X-Forwarded headers, with which a client can get past it unless a proxy in front removes them")
		}
		return
	}
	b := p.bundles[before.owner.Bundle]
	if b == nil || b.Spec.State == v1alpha1.Absent || b.Spec.Route == nil {
		return // the route goes too, or fails closed without its Middleware
	}
	if auth := b.Spec.Auth; auth == nil || auth.ForwardAuth == nil || !isPresent(auth.ForwardAuth.Protocol) {
		r.say(danger, "%s loses its login Middleware, so every request reaches the app", b.Spec.Host)
	}
}
