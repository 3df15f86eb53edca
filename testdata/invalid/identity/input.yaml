apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: token, namespace: apps}
spec:
  auth:
    roles: {admin: Admin}
    oauth2:
      scopes: [openid, scope-profile]
      emailVerified: true
      accessTokenValidity: 1 hour
      redirectURIs: [/callback, callback, "https://*.example.com", {regex: "https://.*"}, {regex: "("}]
      scopeMappings:
        a: {expression: '{"a": 1}'}
        b:
          claims:
            two: {value: 1, user: email}
            case: {firstOf: [{role: amdin, value: x}]}
    ldap: {outpost: proxy}
    saml: {signAssertion: false}
