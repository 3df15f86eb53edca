apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2026.8"}
  secrets: {backend: existing}
  backup: {endpoint: https://s3.example.com, bucket: backups}
  emit: authentik
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: host-only, namespace: apps}
spec:
  host: host-only.example.com
  auth: none
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: login-page, namespace: apps}
spec:
  host: auth.example.com
  service: {existing: server, ports: {http: {port: 80, targetPort: 9000}}}
  auth: {forwardAuth: {}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: annotated, namespace: apps}
spec:
  host: annotated.example.com
  service:
    port: 443
    annotations: {traefik.ingress.kubernetes.io/service.serverstransport: apps-mtls@kubernetescrd}
  route: {scheme: https}
  postgresql:
    backup: {}
    spec: {imageCatalogRef: {kind: ImageCatalog, name: postgres, major: 16}}
  auth:
    forwardAuth:
      responseHeaders: [Remote-User]
      protectedPaths: [/admin]
      publicPaths: [{regex: "^/a[a-z]+(/[a-z]+)*$"}]
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: client, namespace: apps}
spec:
  host: client.example.com
  service: {port: 80}
  auth:
    forwardAuth: {}
    oauth2:
      logoutURI: /logout
      scopes: [offline_access]
      grantTypes: [authorization_code]
      secret:
        data: {secret: oauth2.clientSecret, url: "%{oauth2.issuer}x"}
    saml: {acsURL: /acs, nameID: groups}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: parent, namespace: apps}
spec:
  auth:
    ldap: {baseDN: "dc=example,dc=com", certificate: internal, flows: {authentication: no-mfa}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: child, namespace: apps}
spec:
  host: child.example.com
  auth: {ldap: {}}
