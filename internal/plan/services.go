package plan

import (
	"cmp"
	"net/netip"
	"slices"

	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

// reviewService takes a Service of the render, and its old version if it has one.
func (p *planner) reviewService(before, after *object) {
	r, types := p.about(after.owner.Bundle, aboutAccess), []string{"NodePort", "LoadBalancer"}
	now := after.spec("type")
	outside := slices.Contains(types, now) || len(after.specList("externalIPs")) > 0
	switch addresses, more := without(after.specList("externalIPs"), before.specList("externalIPs")), without(ports(after, "port"), ports(before, "port")); {
	case slices.Index(types, now) > slices.Index(types, before.spec("type")):
		r.say(danger, "%s is reachable from outside the cluster as a %s, past any route and its login", after.Object, now)
	case len(addresses) > 0:
		r.say(danger, "%s is reachable from outside the cluster at %s, past any route and its login", after.Object, addresses)
	case outside && len(more) > 0:
		r.say(danger, "%s opens the ports %s outside the cluster, past any route and its login", after.Object, more)
	}
	if before == nil {
		return
	}
	if old := sourceRanges(before); outside && len(old) > 0 {
		ranges := orElse(sourceRanges(after), "any address")
		if wider := slices.DeleteFunc(ranges, func(cidr string) bool { return within(cidr, old) }); len(wider) > 0 {
			r.say(danger, "%s admits clients from %s, past any route and its login", after.Object, wider)
		}
	}
	if before.spec("selector") == after.spec("selector") && before.spec("externalName") == after.spec("externalName") &&
		len(without(ports(after, "targetPort"), ports(before, "targetPort"))) == 0 {
		return
	}
	if outside {
		r.say(danger, "%s is reachable from outside the cluster, and gets another target", after.Object)
	}
	p.reviewTarget(after, after.Name)
}

// reviewEndpoints looks at the addresses of a Service that has no selector.
func (p *planner) reviewEndpoints(before, after *object) {
	target := func(o *object) (text string) {
		for _, key := range []string{"endpoints", "ports", "subsets"} {
			text += inline(yamlnode.Get(o.node, key))
		}
		return text
	}
	if target(before) != target(after) {
		p.reviewTarget(after, cmp.Or(after.text("metadata", "labels", "kubernetes.io/service-name"), after.Name))
	}
}

func (p *planner) reviewTarget(o *object, service string) {
	if open := p.openRules().byService[o.Namespace+"/"+service]; open != nil {
		p.about(o.owner.Bundle, aboutAccess).say(danger, "%s gets another target, which %s reaches with no login", o.Object, open.place)
	}
}

// ports returns each port or targetPort, with its protocol.
func ports(service *object, key string) (all []string) {
	if service == nil {
		return nil
	}
	for _, port := range yamlnode.List(service.node, "spec", "ports") {
		all = append(all, cmp.Or(yamlnode.String(port, key), yamlnode.String(port, "port"))+"/"+cmp.Or(yamlnode.String(port, "protocol"), "TCP"))
	}
	return all
}

func sourceRanges(service *object) []string {
	if ranges := service.specList("loadBalancerSourceRanges"); len(ranges) > 0 {
		return ranges
	}
	return commaList(service.annotation("service.beta.kubernetes.io/load-balancer-source-ranges"))
}

func within(cidr string, ranges []string) bool {
	inner, err := netip.ParsePrefix(cidr)
	return slices.ContainsFunc(ranges, func(other string) bool {
		outer, _ := netip.ParsePrefix(other)
		return other == cidr || err == nil && outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
	})
}

func (p *planner) reviewTransport(before, after *object) {
	if after.spec("insecureSkipVerify") == "true" && before.spec("insecureSkipVerify") != "true" {
		p.about(after.owner.Bundle, aboutAccess).say(danger, "%s does not verify the app's certificate, so whoever is in between can read and change requests", after.Object)
	}
}
