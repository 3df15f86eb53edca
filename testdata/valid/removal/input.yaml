apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2026.8"}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: suite, namespace: apps}
spec:
  state: absent
  host: suite.example.com
  service: {port: 80}
  volumes: {data: {}}
  auth:
    display: {name: Suite, icon: fa://fa-cubes, description: Everything at once, section: Work, launchURL: /home}
    forwardAuth: {}
    oauth2:
      emailVerified: true
      signingKey: {secretName: suite-signing}
    ldap: {certificate: internal, tlsServerName: ldap.example.com}
    saml: {acsURL: /saml/acs, nameID: email, mappings: [email, upn]}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: opened, namespace: apps}
spec:
  host: opened.example.com
  service: {port: 80}
  auth:
    none: true
    forwardAuth: {state: absent}
