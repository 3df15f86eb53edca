apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2026.8"}
  secrets: {backend: generated}
  outposts:
    proxy: {replicas: 2, extraProviders: [legacy]}
    inner: {type: proxy, embedded: true}
    spare: {type: ldap}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: sonarr, namespace: media}
spec:
  host: sonarr.example.com
  service: {port: 8989}
  auth:
    allow: {groups: [media]}
    forwardAuth: {}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: grafana, namespace: monitoring}
spec:
  host: grafana.example.com
  service: {port: 3000}
  auth:
    roles: {admin: Admin, editor: Editor}
    oauth2: {}
    ldap: {}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: wiki, namespace: docs}
spec:
  host: wiki.example.com
  service: {port: 80}
  auth:
    forwardAuth: {outpost: inner}
    saml: {acsURL: /acs}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: old, namespace: media}
spec:
  state: absent
  host: old.example.com
  auth:
    ldap: {outpost: spare}
