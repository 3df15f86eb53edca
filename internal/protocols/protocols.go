// Package protocols looks at the logins of bundles, whichever protocol each uses.
package protocols

import (
	"cmp"
	"slices"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
)

func declared(b *v1alpha1.AppBundle) (all []v1alpha1.Protocol) {
	auth := cmp.Or(b.Spec.Auth, &v1alpha1.Auth{})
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

// AnyPresent reports whether the bundle has a login that is not absent.
func AnyPresent(b *v1alpha1.AppBundle) bool {
	return slices.ContainsFunc(declared(b), func(p v1alpha1.Protocol) bool { return p.State != v1alpha1.Absent })
}

// BundlesByApplication returns the bundle's slug for each application slug, absent ones included.
func BundlesByApplication(bundles []*v1alpha1.AppBundle) map[string]string {
	slugs := map[string]string{}
	for _, b := range bundles {
		for _, p := range declared(b) {
			slugs[p.ApplicationSlug] = b.Spec.Slug
		}
	}
	return slugs
}
