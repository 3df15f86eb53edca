package v1alpha1

import (
	"cmp"
	"slices"

	"krm-authentik.dev/krm-authentik/internal/format"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/problem"
	"krm-authentik.dev/krm-authentik/internal/release"
	"krm-authentik.dev/krm-authentik/internal/shape"
)

const embeddedOutpostName = "authentik Embedded Outpost"

func (res *resolver) platformSpec() {
	spec, r := &res.platform.Spec, res.at
	shape.Complete(spec, res.text, r)
	res.authentik(&spec.Authentik, r.At("authentik"))
	res.outposts(r.At("outposts"))

	if version, _ := format.Version(spec.Traefik.Version); version[0] >= 3 && spec.Traefik.APIGroup != "traefik.io" {
		r.At("traefik.apiGroup").Errorf("Traefik %s does not read %s, so every route would fail; use traefik.io", spec.Traefik.Version, spec.Traefik.APIGroup)
	}
	notEmpty(spec.Traefik.EntryPoints, r.At("traefik.entryPoints"))
	notEmpty(spec.Traefik.HTTPEntryPoints, r.At("traefik.httpEntryPoints"))
	notEmpty(spec.Endpoints, r.At("endpoints"))
	inherit(&spec.Route.Kind, "Ingress")
	inherit(&spec.Route.RedirectHTTP, new(false))

	if external := spec.Secrets.Backend == "externalSecrets"; external && spec.Secrets.Store == nil {
		r.At("secrets.store").Errorf("is required by the externalSecrets backend; add {kind: ClusterSecretStore, name: ...}")
	} else if !external && spec.Secrets.Store != nil {
		r.At("secrets.store").Errorf("is read only by the externalSecrets backend; set secrets.backend to it, or remove the store")
	}
	spec.Backup.inherit(BackupTarget{
		SecretName: "backup-settings",
		Keys:       BackupKeys{AccessKeyID: "s3-id", SecretAccessKey: "s3-secret", ResticPassword: "bck-password"},
	})
	res.flux(&spec.Flux, r.At("flux"))
}

func (res *resolver) authentik(a *Authentik, r problem.Reporter) {
	res.versionGiven, res.release = a.Version != "", release.Of(a.Version)
	inherit(&a.Version, res.release.String())
	if newest := release.Newest(); res.release.Compare(newest) > 0 {
		caution := "check that the blueprints apply"
		if !res.release.Has(release.InlineClientSecret) {
			caution = "it may take client secrets in another form, so " + caution
		}
		r.At("version").Warnf("%s is newer than %s, the last release that the output is checked against; %s", a.Version, newest, caution)
	}
	a.Flows.inherit(Flows{
		Authentication: "default-authentication-flow",
		Authorization:  "default-provider-authorization-implicit-consent",
		Invalidation:   "default-provider-invalidation-flow",
		LDAPBind:       "default-authentication-flow",
	})
	if a.Delivery == "sidecar" {
		res.needRelease(release.FileTag, "sidecar delivery", r.At("delivery"))
	}
}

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
		o.Name = embeddedOutpostName
	} else if service := names.OutpostService(o.Name); o.Name != "" {
		_, err := format.Check("label", service)
		if err != nil || len(service) > len("ak-")+names.MaxOutpost || o.Name == embeddedOutpostName ||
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
		case "kubernetes_disabled_components":
			if _, isList := config[key].([]any); !isList {
				r.Key(key).Errorf("must be a list; write it as [name], and it joins the components that are always disabled")
			}
		}
	}
}

func (res *resolver) flux(f *Flux, r problem.Reporter) {
	if f.SourceRef == nil {
		refuse(r, "shapes the Flux Kustomizations, which are written only with flux.sourceRef; add that, or remove this",
			given{"substituteFrom", f.SubstituteFrom != nil}, given{"dependsOn", f.DependsOn != nil})
	} else if f.SubstituteFrom != nil && !f.Substitution {
		r.At("substituteFrom").Errorf("has no effect without flux.substitution; set that to true")
	}
}

func (f *Flows) inherit(from Flows) {
	inherit(&f.Authentication, from.Authentication)
	inherit(&f.Authorization, from.Authorization)
	inherit(&f.Invalidation, from.Invalidation)
	inherit(&f.LDAPBind, from.LDAPBind)
}

func (t *BackupTarget) inherit(from BackupTarget) {
	inherit(&t.Endpoint, from.Endpoint)
	inherit(&t.Bucket, from.Bucket)
	inherit(&t.SecretName, from.SecretName)
	inherit(&t.Keys.AccessKeyID, from.Keys.AccessKeyID)
	inherit(&t.Keys.SecretAccessKey, from.Keys.SecretAccessKey)
	inherit(&t.Keys.ResticPassword, from.Keys.ResticPassword)
}
