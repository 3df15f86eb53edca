package generators

import (
	"fmt"
	"maps"
	"slices"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/access"
	"krm-authentik.dev/krm-authentik/internal/blueprint"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/problem"
)

const (
	proxyOutpostPort = 9000
	embeddedOutpost  = "goauthentik.io/outposts/embedded"
)

// outpost collects the apps of one outpost. They share its file, because files have no order and
// its provider list must name objects that exist.
type outpost struct {
	file      blueprint.File
	providers []*blueprint.Tag
}

type outpostAttrs struct {
	Type              string           `yaml:"type,omitempty"`
	ServiceConnection *blueprint.Tag   `yaml:"service_connection,omitempty"`
	Providers         []*blueprint.Tag `yaml:"providers"`
	Config            map[string]any   `yaml:"config"`
}

// useOutpost marks the outpost as one to write, even if no app is then attached.
func (x *expansion) useOutpost(key string) *outpost {
	if x.outposts[key] == nil {
		x.outposts[key] = &outpost{}
	}
	return x.outposts[key]
}

func (o *outpost) attach(p v1alpha1.Protocol, entries ...blueprint.Entry) {
	o.file.Add(entries...)
	o.providers = append(o.providers, blueprint.KeyOf(providerID(p)))
}

// detach removes an app of an outpost. The removal has a file of its own, which another app's
// fault cannot hold up. The outpost's file repeats it, because Authentik remembers a vanished file
// for up to an hour, and would skip the same removal if the app had come back in between.
func (a *app) detach(o *outpost, protocol string, removal []blueprint.Entry, source problem.Reporter) {
	a.ownBlueprint(protocol, removal, 0, source)
	o.file.Add(removal...)
}

func (x *expansion) outpostBackend(key string) backend {
	o := x.platform.Outposts[key]
	if o.Embedded {
		return backend{service: x.authentik.Service.Name, port: x.authentik.Service.Port, scheme: "http"}
	}
	return backend{service: names.OutpostService(o.Name), port: proxyOutpostPort, scheme: "http"}
}

func (x *expansion) outpostFiles() {
	for _, key := range sortedKeys(x.outposts) {
		settings, declared := x.platform.Outposts[key]
		if !declared {
			continue
		}
		o, source := x.outposts[key], x.at.At("outposts").Key(key)
		x.claim("outpost", settings.Name, source)
		if !settings.Embedded {
			x.claim(serviceKind.kind, x.authentik.Namespace+"/"+names.OutpostService(settings.Name), source)
		} else if x.standalone {
			source.At("embedded").Warnf("this bundle replaces the embedded outpost's whole provider list, which detaches every other app; use it for one render only")
		}
		model := blueprint.LDAPProvider
		if settings.Type == "proxy" {
			model = blueprint.ProxyProvider
			x.attachGuard(key, o, source)
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(settings.ExtraProviders))) {
			if first, generated := x.taken[claimed{"provider", name}]; generated {
				source.At("extraProviders").Errorf("%q is made or removed by %s; remove it from this list", name, first.Source())
			}
			o.providers = append(o.providers, blueprint.Find(model, "name", name))
		}
		o.file.Add(x.outpostEntry(settings, o.providers))
		x.sharedBlueprint("outpost-"+key, &o.file, "add an outpost and move some bundles to it", source)
	}
}

// attachGuard adds an app that admits nobody. An outpost with a single provider answers for every
// host with it, so an app that failed to attach would be checked against another's allow list.
func (x *expansion) attachGuard(key string, o *outpost, source problem.Reporter) {
	name := names.Fit(x.name+"-"+key+"-guard", names.MaxApplicationSlug)
	guard := &v1alpha1.ForwardAuth{
		Protocol:            v1alpha1.Protocol{ApplicationSlug: name, ProviderName: name, Flows: x.authentik.Flows},
		AccessTokenValidity: "hours=1", InterceptHeaderAuth: new(false),
	}
	x.claimProtocol(guard.Protocol, source)
	x.claim("host", name+".invalid", source)
	o.attach(guard.Protocol, append(
		[]blueprint.Entry{proxyProvider(guard, name+".invalid", nil)},
		x.applicationEntries(guard.Protocol, v1alpha1.Display{Name: name, Hidden: true}, access.List{})...)...)
}

func (x *expansion) outpostEntry(o v1alpha1.Outpost, providers []*blueprint.Tag) blueprint.Entry {
	if len(providers) == 0 { // Authentik refuses an empty list
		return deleteNamed(blueprint.Outpost, o.Name)
	}
	attrs := outpostAttrs{Providers: providers, Config: x.outpostConfig(o)}
	if o.Embedded {
		// With no name and type, this fails where it would otherwise create a second one.
		return blueprint.Entry{Model: blueprint.Outpost, Identifiers: blueprint.Identifiers{Managed: embeddedOutpost}, Attrs: attrs}
	}
	attrs.Type = o.Type
	attrs.ServiceConnection = blueprint.OrFail(blueprint.Find(blueprint.ServiceConnection, "local", true), "kubernetes-service-connection")
	return blueprint.Entry{Model: blueprint.Outpost, Identifiers: blueprint.Identifiers{Name: o.Name}, Attrs: attrs}
}

// outpostConfig is a map because users add keys of their own. Authentik replaces it whole.
func (x *expansion) outpostConfig(o v1alpha1.Outpost) map[string]any {
	config := map[string]any{"authentik_host": x.authentik.URL}
	if !o.Embedded {
		config = map[string]any{
			"authentik_host":         fmt.Sprintf("http://%s:%d", serviceHost(x.authentik.Service.Name, x.authentik.Namespace), x.authentik.Service.Port),
			"authentik_host_browser": x.authentik.URL,
			"object_naming_template": "ak-%(name)s",
			"kubernetes_namespace":   x.authentik.Namespace,
			"kubernetes_replicas":    o.Replicas,
		}
	}
	maps.Copy(config, o.Config)
	if o.Type == "proxy" {
		const key = "kubernetes_disabled_components"
		disabled, _ := config[key].([]any)
		config[key] = append([]any{"ingress", "traefik middleware", "httproute"}, disabled...)
	}
	return config
}
