package generators

import (
	"strings"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/blueprint"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/output"
)

type (
	ldapProviderAttrs struct {
		Flows         flowAttrs      `yaml:",inline"`
		BaseDN        string         `yaml:"base_dn"`
		BindMode      string         `yaml:"bind_mode"`
		SearchMode    string         `yaml:"search_mode"`
		Certificate   *blueprint.Tag `yaml:"certificate"`
		TLSServerName string         `yaml:"tls_server_name"`
	}
	roleAttrs struct {
		Permissions []string `yaml:"permissions"`
	}
	searchGroupAttrs struct {
		Superuser bool             `yaml:"is_superuser"`
		Roles     []*blueprint.Tag `yaml:"roles"`
	}
	bindUserAttrs struct {
		Name     string           `yaml:"name"`
		Type     string           `yaml:"type"`
		Path     string           `yaml:"path"`
		Active   bool             `yaml:"is_active"`
		Groups   []*blueprint.Tag `yaml:"groups"`
		Password *blueprint.Tag   `yaml:"password"`
	}
)

// bindAccount names the user, and also its group and role.
func (a *app) bindAccount() string { return a.named("-ldapsearch", names.MaxUsername) }

func (a *app) ldap() {
	l, source := a.spec.Auth.LDAP, a.at.At("auth.ldap")
	if l == nil {
		return
	}
	outpost, account := a.useOutpost(l.Outpost), a.bindAccount()
	a.claimProtocol(l.Protocol, source)
	a.claim("group", account, source)
	if l.State == v1alpha1.Absent {
		a.detach(outpost, "ldap", append(removalEntries(blueprint.LDAPProvider, l.Protocol),
			blueprint.Delete(blueprint.User, blueprint.Identifiers{Username: account}), deleteNamed(blueprint.Role, account)), source)
		return
	}
	a.claim("base DN", strings.ToLower(l.BaseDN), source)
	bindFlows := l.Flows
	bindFlows.Authorization = l.Flows.LDAPBind // the provider runs this one on a bind
	attrs := ldapProviderAttrs{Flows: flows(bindFlows), BaseDN: l.BaseDN, BindMode: l.BindMode, SearchMode: l.SearchMode, TLSServerName: l.TLSServerName}
	if l.Certificate != "" {
		attrs.Certificate = blueprint.OrFail(blueprint.Find(blueprint.KeyPair, "name", l.Certificate), "ldap-certificate")
	}
	password := a.sharedSecret(l.Secret, secretPurpose{"ldap", output.BindPassword, "bind_password"}, source.At("secret"))

	// Role, then group, then user is the one way to grant a permission that every release has.
	roleID, groupID := "search-role/"+a.slug, "search-group/"+a.slug
	provider := providerEntry(blueprint.LDAPProvider, l.Protocol, attrs)
	provider.Permissions = []blueprint.Permission{{Permission: "authentik_providers_ldap.search_full_directory", Role: blueprint.KeyOf(roleID)}}
	allowed := a.allowed()
	allowed.Users = append(allowed.Users, account)
	outpost.attach(l.Protocol, append([]blueprint.Entry{
		{Model: blueprint.Role, ID: roleID, Identifiers: blueprint.Identifiers{Name: account}, Attrs: roleAttrs{}},
		{Model: blueprint.Group, ID: groupID, Identifiers: blueprint.Identifiers{Name: account}, Attrs: searchGroupAttrs{Roles: []*blueprint.Tag{blueprint.KeyOf(roleID)}}},
		{Model: blueprint.User, Identifiers: blueprint.Identifiers{Username: account}, Attrs: bindUserAttrs{
			Name: account, Type: "service_account", Path: programName, Active: true, Groups: []*blueprint.Tag{blueprint.KeyOf(groupID)}, Password: password,
		}},
		provider,
	}, a.applicationEntries(l.Protocol, a.display(&l.Protocol, "LDAP"), allowed)...)...)
}
