package authentik

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

type outpostRow struct {
	Type, Managed string
	Providers     []string
	Config        struct {
		Host           string `json:"authentik_host"`
		BrowserHost    string `json:"authentik_host_browser"`
		Namespace      string `json:"kubernetes_namespace"`
		NamingTemplate string `json:"object_naming_template"`
	}
}

type providerRow struct {
	Mode          string
	ExternalHost  string `json:"external_host"`
	SkipPathRegex string `json:"skip_path_regex"`
}

// ProxyOutposts returns a stand-in for each proxy outpost that has providers.
func (s *Server) ProxyOutposts(t testing.TB, implementation Implementation) []*Outpost {
	t.Helper()
	providers := rows[providerRow](t, s, "authentik_providers_proxy.proxyprovider")
	slugs := map[string]string{}
	for slug, application := range rows[struct{ Provider string }](t, s, "authentik_core.application") {
		slugs[application.Provider] = slug
	}

	var outposts []*Outpost
	for name, row := range rows[outpostRow](t, s, "authentik_outposts.outpost") {
		if row.Type != "proxy" || len(row.Providers) == 0 {
			continue
		}
		outpost := &Outpost{
			Embedded:    row.Managed == "goauthentik.io/outposts/embedded",
			Namespace:   row.Config.Namespace,
			ServiceName: strings.ReplaceAll(cmp.Or(row.Config.NamingTemplate, "ak-outpost-%(name)s"), "%(name)s", slugify(name)),

			name: name, server: s, implementation: implementation,
			authentikURL: cmp.Or(row.Config.BrowserHost, row.Config.Host),
			apps:         map[string]application{},
		}
		for _, providerName := range row.Providers {
			provider := providers[providerName]
			external, err := url.Parse(provider.ExternalHost)
			if err != nil || provider.Mode != "forward_single" {
				t.Fatalf("the stand-in cannot serve provider %s: %+v", providerName, provider)
			}
			// An outpost is given only the providers that have an application.
			if slug, attached := slugs[providerName]; attached {
				outpost.apps[external.Host] = application{
					slug: slug, provider: providerName, external: external,
					publicPaths: implementation.compile(t, provider.SkipPathRegex),
				}
			}
		}
		outposts = append(outposts, outpost)
	}
	return outposts
}

var (
	punctuation = regexp.MustCompile(`[^\w\s-]`)
	separators  = regexp.MustCompile(`[\s-]+`)
)

// slugify is Django's, for ASCII.
func slugify(name string) string {
	words := punctuation.ReplaceAllString(strings.ToLower(name), "")
	return strings.Trim(separators.ReplaceAllString(words, "-"), "-_")
}
