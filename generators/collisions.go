package generators

import (
	"strings"

	"krm-authentik.dev/krm-authentik/internal/problem"
)

// claimed is a final name within the set of things that must differ by it.
type claimed struct {
	what, name string
}

// claim takes a name for source. If it is taken, it reports both sources and returns false.
func (x *expansion) claim(what, name string, source problem.Reporter) bool {
	if name == "" { // from input that has been refused already
		return true
	}
	first, taken := x.taken[claimed{what, name}]
	if !taken {
		x.taken[claimed{what, name}] = source
		return true
	}
	// Two sources that meet in one name usually meet in several; the first says enough.
	if pair := [2]string{first.Source(), source.Source()}; !x.collided[pair] {
		x.collided[pair] = true
		source.Errorf("the %s %q also comes from %s; %s", what, name, first.Source(), collisionFix(what))
	}
	return false
}

func (x *expansion) isTaken(what, name string) bool {
	_, taken := x.taken[claimed{what, name}]
	return taken
}

func collisionFix(what string) string {
	switch {
	case what == "slug":
		return "Authentik has no namespaces, so set spec.slug or spec.component on one of them"
	case what == "host":
		return "Traefik could send a request to either, past the other's login, so give each a host of its own"
	case what == "base DN":
		return "set another baseDN on one of them"
	case what == "client ID":
		return "set another clientID on one of them"
	case what == "node port":
		return "set another nodePort on one of them"
	case what == "provider":
		return "set providerName, or another slug, on one of them"
	case what == "application":
		return "set applicationSlug, or another slug, on one of them"
	case what == "PersistentVolumeClaim":
		return "set another claimName on one of them"
	case what == "certificate Secret":
		return "set another tlsSecret on one of them, or clusterIssuer: none to use it without issuing it"
	case strings.HasPrefix(what, "Traefik id"):
		return "Traefik joins namespace and name with dashes and would use one for both, so rename one of them, or set spec.slug"
	}
	return "rename one of them, or set spec.slug"
}
