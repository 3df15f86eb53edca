apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2026.8"}
  secrets: {backend: generated}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: wiki, namespace: apps}
spec:
  host: wiki.example.com
  postgresql: {}
  auth:
    oauth2:
      secret:
        remoteKey: apps/wiki
        data:
          a.yaml: {from: oauth2.clientSecret}
          b: {from: oauth2.clientSecret}
          c: {template: "x %{oauth2.clientSecret}"}
          d: {from: postgresql.password}
          e: {from: oauth2.isuer}
          f: {from: saml.ssoURL}
          g: {template: "%{oauth2.issuer"}
