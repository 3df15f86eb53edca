package generators

import (
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/output"
)

// identityOutputs sets the outputs of all protocols at once, since one's Secret may use another's.
func (a *app) identityOutputs() {
	auth, out := a.spec.Auth, a.outputs
	if o := auth.OAuth2; o != nil && o.State != v1alpha1.StateAbsent {
		base := a.authentik.URL + "/application/o/"
		issuer := base + o.ApplicationSlug + "/"
		out["oauth2.issuer"] = issuer
		out["oauth2.discoveryURL"] = issuer + ".well-known/openid-configuration"
		out["oauth2.jwksURL"] = issuer + "jwks/"
		out["oauth2.logoutURL"] = issuer + "end-session/"
		out["oauth2.authorizeURL"] = base + "authorize/"
		out["oauth2.tokenURL"] = base + "token/"
		out["oauth2.userinfoURL"] = base + "userinfo/"
		out["oauth2.clientID"] = o.ClientID
	}
	if l := auth.LDAP; l != nil && l.State != v1alpha1.StateAbsent {
		scheme, port := "ldap", "389"
		if l.Certificate != "" {
			scheme, port = "ldaps", "636"
		}
		host := serviceHost(names.OutpostService(a.platform.Outposts[l.Outpost].Name), a.authentik.Namespace)
		out["ldap.url"] = scheme + "://" + host + ":" + port
		out["ldap.host"] = host
		out["ldap.port"] = port
		out["ldap.baseDN"] = l.BaseDN
		out["ldap.usersDN"] = "ou=users," + l.BaseDN
		out["ldap.groupsDN"] = "ou=groups," + l.BaseDN
		out["ldap.bindDN"] = "cn=" + a.bindAccount() + ",ou=users," + l.BaseDN
	}
	if s := auth.SAML; s != nil && s.State != v1alpha1.StateAbsent {
		base := a.authentik.URL + "/application/saml/" + s.ApplicationSlug
		out["saml.ssoURL"] = base + "/sso/binding/redirect/"
		out["saml.metadataURL"] = base + "/metadata/"
	}
}

func (a *app) outputsConfigMap() {
	if len(a.outputs) > 0 {
		a.inApp(configMapKind, a.named("-outputs", names.MaxSubdomain), manifest{body: configMapBody{a.outputs}}, a.at)
	}
}

// syntax is that of the program that will put a secret into a value.
type syntax struct {
	// literal escapes a run of text; beforeReference says that a reference follows at once.
	literal   func(text string, beforeReference bool) string
	reference func(output string) string
}

// fill returns a value with its outputs written out, and its secret outputs as references.
func (a *app) fill(v v1alpha1.Value, s syntax) string {
	parts, _ := output.Parts(v.Value, v.From, v.Template)
	var filled, text strings.Builder
	for _, part := range parts {
		if output.IsSecret(part.Output) {
			filled.WriteString(s.literal(text.String(), true) + s.reference(part.Output))
			text.Reset()
		} else {
			text.WriteString(part.Text + a.outputs[part.Output])
		}
	}
	return filled.String() + s.literal(text.String(), false)
}

// plainText fills a value that holds no secret.
func (a *app) plainText(v v1alpha1.Value) string {
	return a.fill(v, syntax{
		literal:   func(text string, _ bool) string { return text },
		reference: func(name string) string { return "%{" + name + "}" },
	})
}
