package v1alpha1

import (
	"cmp"
	"slices"

	"krm-authentik.dev/krm-authentik/internal/format"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/problem"
)

func (res *resolver) outposts(r problem.Reporter) {
	spec := &res.platform.Spec
	if spec.Outposts == nil {
		spec.Outposts = map[string]Outpost{}
	}
	implicit := []string{"proxy", "ldap"}
	for _, key := range implicit {
		outpost := spec.Outposts[key]
		if inherit(&outpost.Type, key); outpost.Type != key {
			r.Key(key).At("type").Errorf("must be %s for this key; give an outpost of another type a key of its own", key)
		}
		spec.Outposts[key] = outpost
	}
	for _, key := range sortedKeys(spec.Outposts) {
		outpost := spec.Outposts[key]
		res.outpost(key, &outpost, r.Key(key))
		spec.Outposts[key] = outpost
	}
}

func (res *resolver) outpost(key string, o *Outpost, r problem.Reporter) {
	if o.Type == "" {
		r.At("type").Errorf("is required; use proxy or ldap")
	}
	if o.Embedded {
		refuse(r, "does not apply to the embedded outpost, which is a proxy inside Authentik's server; remove it, or embedded",
			given{"name", o.Name != ""}, given{"replicas", o.Replicas != 0}, given{"type", o.Type == "ldap"})
		o.Name = names.EmbeddedOutpost
	} else if service := names.OutpostService(o.Name); o.Name != "" {
		_, err := format.Check("label", service)
		if err != nil || len(service) > len("ak-")+names.MaxOutpost || o.Name == names.EmbeddedOutpost ||
			slices.ContainsFunc([]rune(o.Name), func(r rune) bool { return r < ' ' || r > '~' }) {
			r.At("name").Errorf("%.80q cannot name a managed outpost and its Service; use at most %d letters, digits and dashes", o.Name, names.MaxOutpost)
		}
	}
	o.Name = cmp.Or(o.Name, names.Fit(res.platform.Metadata.Name+"-"+key+"-outpost", names.MaxOutpost))
	inherit(&o.Replicas, 1)
	outpostConfig(o.Config, r.At("config"))
}

func outpostConfig(config map[string]any, r problem.Reporter) {
	for _, key := range sortedKeys(config) {
		switch key {
		case "object_naming_template":
			r.Key(key).Errorf("would move the Service that the routes point at; set the outpost's name instead")
		case "kubernetes_namespace":
			r.Key(key).Errorf("would move the Service that the routes point at; outposts run in authentik.namespace")
		case "kubernetes_replicas":
			r.Key(key).Errorf("is set from the outpost's replicas; use that field")
		default:
			if want := outpostConfigType(key); want != "" && want != typeName(config[key]) {
				r.Key(key).Errorf("is %s, and Authentik would fail the whole outpost's file; write %s", typeName(config[key]), want)
			}
		}
	}
}

// outpostConfigType returns what Authentik takes for a key, or "" for one that is not known here.
func outpostConfigType(key string) string {
	switch key {
	case "authentik_host_insecure", "docker_map_ports", "kubernetes_disable_x509_strict":
		return typeName(true)
	case "kubernetes_disabled_components", "kubernetes_image_pull_secrets", "kubernetes_httproute_parent_refs":
		return typeName([]any{})
	case "kubernetes_json_patches", "kubernetes_ingress_annotations", "kubernetes_httproute_annotations", "docker_labels":
		return typeName(map[string]any{})
	case "authentik_host", "authentik_host_browser", "log_level", "refresh_interval", "container_image", "docker_network",
		"kubernetes_service_type", "kubernetes_ingress_secret_name", "kubernetes_ingress_class_name", "kubernetes_ingress_path_type":
		return typeName("")
	}
	return ""
}

func typeName(value any) string {
	switch value.(type) {
	case bool:
		return "true or false"
	case string:
		return "text"
	case []any:
		return "a list"
	case map[string]any:
		return "a map"
	}
	return "a number"
}
