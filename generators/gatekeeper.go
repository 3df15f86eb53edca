package generators

import (
	"fmt"
	"slices"
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/header"
)

type forwardAuthOptions struct {
	Address                  string   `yaml:"address"`
	TrustForwardHeader       bool     `yaml:"trustForwardHeader"`
	AuthResponseHeaders      []string `yaml:"authResponseHeaders,omitempty"`
	AuthResponseHeadersRegex string   `yaml:"authResponseHeadersRegex"`
	MaxResponseBodySize      int      `yaml:"maxResponseBodySize,omitempty"`
}

// protected reports whether every request to the host must pass the outpost.
func (a *app) protected() bool {
	auth := a.spec.Auth
	return auth != nil && auth.ForwardAuth != nil && auth.ForwardAuth.State != v1alpha1.StateAbsent && a.spec.Route != nil
}

// gatekeeper adds the Middlewares of the login, and returns them in order.
func (a *app) gatekeeper() []middlewareRef {
	if !a.protected() {
		return nil
	}
	fa, source, labels := a.spec.Auth.ForwardAuth, a.at.At("auth.forwardAuth"), a.labelsOf("ak-gatekeeper")
	outpost, passed := a.outpostBackend(fa.Outpost), passedHeaders(fa)
	options := forwardAuthOptions{
		Address:             fmt.Sprintf("http://%s:%d%sauth/traefik", serviceHost(outpost.service, a.authentik.Namespace), outpost.port, outpostPath),
		TrustForwardHeader:  a.platform.Traefik.TrustForwardHeader,
		AuthResponseHeaders: passed,
		// The list alone would let a client's unlisted and underscored headers through.
		AuthResponseHeadersRegex: header.Spellings(passed),
	}
	if a.traefikAtLeast(3, 6, 9) || a.traefikAtLeast(2, 11, 38) && !a.traefikAtLeast(3, 0, 0) {
		options.MaxResponseBodySize = 4 << 20
	}
	refs := []middlewareRef{a.middleware("-gatekeeper", labels, map[string]forwardAuthOptions{"forwardAuth": options}, source)}
	a.outpostRoute(outpost)

	// The pattern also copies all that the outpost sends, so a narrowed list needs a second step.
	type headers struct {
		CustomRequestHeaders map[string]string `yaml:"customRequestHeaders"`
	}
	unlisted := map[string]string{}
	for _, name := range header.Stock() {
		if !header.Contains(passed, name) {
			unlisted[name] = ""
		}
	}
	if len(unlisted) > 0 {
		refs = append(refs, a.middleware("-gatekeeper-headers", labels, map[string]headers{"headers": {unlisted}}, source))
	}
	return refs
}

func passedHeaders(fa *v1alpha1.ForwardAuth) []string {
	wanted := slices.Concat(fa.ResponseHeaders, sortedKeys(fa.Headers))
	if fa.BasicAuth != nil {
		wanted = append(wanted, "Authorization")
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(wanted, func(name string) bool {
		name = strings.ToLower(name)
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}
