package plan

import (
	"cmp"
	"slices"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/protocols"
)

// ruleKeys are the ways to know a rule again, the surest first.
var ruleKeys = []func(*rule) string{
	func(r *rule) string { return cmp.Or(r.app, r.route) + " " + r.place },
	func(r *rule) string { return r.place },
	func(r *rule) string { return cmp.Or(r.app, r.route) },
}

func (p *planner) reviewRoutes() {
	before, after := p.before.rules, p.after.rules
	for _, key := range ruleKeys {
		waiting, paired := map[string][]*rule{}, map[*rule]bool{}
		for _, r := range before {
			waiting[key(r)] = append(waiting[key(r)], r)
		}
		for _, r := range after {
			if queue := waiting[key(r)]; len(queue) > 0 {
				waiting[key(r)], paired[queue[0]], paired[r] = queue[1:], true, true
				p.reviewRule(queue[0], r)
			}
		}
		isPaired := func(r *rule) bool { return paired[r] }
		before, after = slices.DeleteFunc(before, isPaired), slices.DeleteFunc(after, isPaired)
	}
	for _, r := range before {
		p.reviewGoneRule(r)
	}
	for _, r := range after {
		p.reviewNewPlace(r)
	}
}

// isOpen is true of a rule of the render that has no login Middleware, and no app that logs users in itself.
func (p *planner) isOpen(r *rule) bool {
	b := p.bundles[r.app]
	return (b == nil || !protocols.AnyPresent(b.Spec.Auth)) && !p.passesLogin(&p.after, r)
}

func (p *planner) reviewNewPlace(r *rule) {
	switch {
	case !p.isOpen(r):
	case r.app != "":
		p.about(r.app, aboutAccess).say(danger, "%s becomes reachable with no login", r.place)
	default:
		p.about("", aboutAccess).say(danger, "%s leads from %s to %s with no login Middleware", r.route, r.place, r.backends)
	}
}

func (p *planner) reviewRule(old, current *rule) {
	r := p.about(current.app, aboutAccess)
	p.reviewChain(old, current)
	listeners := without(current.listeners, old.listeners)
	if slices.Contains(old.listeners, everyEntryPoint) {
		listeners = slices.DeleteFunc(listeners, func(l string) bool { return !strings.Contains(l, " ") }) // classes and Gateways are left
	}
	if len(listeners) > 0 {
		r.say(danger, "%s becomes reachable through %s", current.route, listeners)
	}
	if old.place != current.place {
		p.reviewFallThrough(old)
	}
	switch more := without(current.backends, old.backends); {
	case old.place != current.place || old.app != current.app:
		p.reviewNewPlace(current)
	case len(more) == 0:
	case p.isOpen(current):
		r.say(danger, "%s has no login, and now leads to %s", current.place, more)
	default:
		r.say(warning, "%s now leads to %s", current.place, more)
	}
}

func (p *planner) reviewGoneRule(old *rule) {
	r, b := p.about(old.app, aboutAccess), p.bundles[old.app]
	switch {
	case b == nil || b.Spec.State == v1alpha1.StateAbsent || b.Spec.Route == nil || !b.Spec.Route.Existing:
		p.reviewFallThrough(old)
	case len(old.middlewares) > 0:
		r.say(danger, "%s gives way to a route made elsewhere, so access widens unless that passes %s", old.route, old.middlewares)
	default:
		r.say(warning, "%s gives way to a route made elsewhere, which may listen on more entry points", old.route)
	}
}

// reviewFallThrough asks where the requests go that a rule with a login no longer takes.
func (p *planner) reviewFallThrough(old *rule) {
	if !p.passesLogin(&p.before, old) {
		return
	}
	for _, host := range slices.Concat(old.hosts, []string{anyHost}) {
		if open := p.openRules().byHost[host]; open != nil {
			p.about(old.app, aboutAccess).say(danger, "the rule for %s goes with its login, so %s may take those requests with none", old.place, open.route)
		}
	}
}

// reviewLastLogin is for an app that logged users in itself, whose route does not change when it stops.
func (p *planner) reviewLastLogin(app string) {
	if b := p.bundles[app]; b != nil && b.Spec.State != v1alpha1.StateAbsent && b.Spec.Route != nil && !protocols.AnyPresent(b.Spec.Auth) {
		p.about(app, aboutAccess).say(danger, "%s loses its last login, but its route stays", b.Spec.Host)
	}
}

// openIndex holds one rule with no login for each host, and for each Service as namespace/name.
type openIndex struct{ byHost, byService map[string]*rule }

// indexOpenRules reads every route of the render, changed or not.
func (p *planner) indexOpenRules() openIndex {
	index := openIndex{map[string]*rule{}, map[string]*rule{}}
	for f := range p.diff.Files() {
		if ruleReaders[f.Object.Kind] == nil {
			continue
		}
		o := parse(f)
		if o == nil {
			continue
		}
		for _, r := range slices.DeleteFunc(readRules(o), func(r *rule) bool { return !p.isOpen(r) }) {
			for _, host := range r.hosts {
				index.byHost[host] = r
			}
			for _, backend := range r.backends {
				service, _, _ := strings.Cut(backend, ":")
				index.byService[service] = r
			}
		}
	}
	return index
}
