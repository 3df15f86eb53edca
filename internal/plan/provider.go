package plan

import (
	"cmp"
	"slices"
	"strings"
)

// setting is an attribute of a provider whose change deserves words.
type setting struct {
	attr        string
	level       level
	topic       topic
	name, means words
}

var settings = []setting{
	{"client_id", danger, aboutIdentity, "the client ID", "logins fail until the app has the new one"},
	{"sub_mode", danger, aboutIdentity, "the subject mode", "the app will take every user for a new one"},
	{"name_id_mapping", danger, aboutIdentity, "the SAML NameID", "the app will take every user for a new one"},
	{"base_dn", danger, aboutIdentity, "the base DN", "so does the DN of every user and group"},
	{"client_type", danger, aboutAccess, "the client type", "a public client needs no secret, and a confidential one fails without it"},
	{"authentication_flow", danger, aboutAccess, "the authentication flow", "it may check less"},
	{"authorization_flow", danger, aboutAccess, "the authorization flow", "it may check less"},
	{"acs_url", danger, aboutAccess, "the ACS URL", "assertions go there from now on"},
	{"basic_auth_enabled", danger, aboutAccess, "basicAuth", "it decides whose credentials the app is sent"},
	{"basic_auth_user_attribute", danger, aboutAccess, "the user attribute of basicAuth", "users may enter the app as someone else"},
	{"basic_auth_password_attribute", danger, aboutAccess, "the password attribute of basicAuth", "users may enter the app as someone else"},
	{"audience", warning, aboutAccess, "the SAML audience", "the app must expect it"},
	{"issuer", warning, aboutIdentity, "the SAML issuer", "the app must expect it"},
	{"sign_assertion", warning, aboutAccess, "signAssertion", "the app must expect that"},
	{"sign_response", warning, aboutAccess, "signResponse", "the app must expect that"},
	{"signing_key", warning, aboutSecret, "the signing key", "tokens signed with the old one stop working"},
	{"signing_kp", warning, aboutSecret, "the signing key", "the app needs the new certificate"},
	{"intercept_header_auth", warning, aboutAccess, "interceptHeaderAuth", "it decides whether an Authorization header can log in"},
	{"external_host", info, aboutIdentity, "the address of the login", "users log in again"},
}

func (p *planner) reviewProvider(old, l *login) {
	for _, s := range settings {
		if before, after := old.attrs[s.attr], l.attrs[s.attr]; before != after {
			p.about(l.app, s.topic).say(s.level, "%s changes from %s to %s; %s", s.name, cmp.Or(before, "none"), cmp.Or(after, "none"), s.means)
		}
	}
	if before, after := old.attrs["client_secret"], l.attrs["client_secret"]; secretPlace(before) != secretPlace(after) || old.app != l.app {
		p.reread[credential{l.app, l.model}] = true
		if before != "" && after != "" {
			p.about(l.app, aboutSecret).say(warning, "the client secret is rotated; logins fail until both Authentik and the app have the new one")
		}
	}
	r := p.about(l.app, aboutAccess)
	for _, grant := range without(l.lists["grant_types"], old.lists["grant_types"]) {
		r.say(danger, "the grant type %s becomes allowed", grant)
	}
	for _, uri := range without(l.lists["redirect_uris"], old.lists["redirect_uris"]) {
		if pattern, isRegex := strings.CutPrefix(uri, regexPrefix); isRegex {
			r.say(danger, "logins may be sent to any address that matches %s", pattern)
		} else {
			r.say(warning, "logins may be sent to %s", uri)
		}
	}
	for _, uri := range without(old.lists["redirect_uris"], l.lists["redirect_uris"]) {
		r.say(info, "logins are no longer sent to %s", uri)
	}
	if !slices.Equal(old.mappings, l.mappings) {
		r.say(danger, "the claims or headers of the %s login change, which may give users more rights in the app", l.protocol())
	} else if more := without(l.lists["property_mappings"], old.lists["property_mappings"]); len(more) > 0 {
		r.say(warning, "the %s login can also give the app %s", l.protocol(), more)
	}
}
