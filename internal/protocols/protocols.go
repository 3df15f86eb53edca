// Package protocols looks at the logins of bundles, whichever protocol each uses.
package protocols

import (
	"cmp"
	"slices"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
)

func declared(auth *v1alpha1.Auth) (all []v1alpha1.Protocol) {
	auth = cmp.Or(auth, &v1alpha1.Auth{})
	if auth.ForwardAuth != nil {
		all = append(all, auth.ForwardAuth.Protocol)
	}
	if auth.OAuth2 != nil {
		all = append(all, auth.OAuth2.Protocol)
	}
	if auth.LDAP != nil {
		all = append(all, auth.LDAP.Protocol)
	}
	if auth.SAML != nil {
		all = append(all, auth.SAML.Protocol)
	}
	return all
}

// AnyPresent reports whether there is a login that is not absent.
func AnyPresent(auth *v1alpha1.Auth) bool {
	return slices.ContainsFunc(declared(auth), func(p v1alpha1.Protocol) bool { return p.State != v1alpha1.StateAbsent })
}

// BundlesByApplication returns the bundle's slug for each application slug, absent ones included.
func BundlesByApplication(bundles []*v1alpha1.AppBundle) map[string]string {
	slugs := map[string]string{}
	for _, b := range bundles {
		for _, p := range declared(b.Spec.Auth) {
			slugs[p.ApplicationSlug] = b.Spec.Slug
		}
	}
	return slugs
}
