# What the folder holds before each case of the plan tests.
apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2026.8"}
  secrets: {backend: generated}
  outposts: {proxy: {extraProviders: [legacy]}}
  flux: {sourceRef: {name: fleet}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: sonarr, namespace: media}
spec:
  host: sonarr.example.com
  service: {port: 8989}
  route: {middlewares: [{name: lan, spec: {ipAllowList: {sourceRange: [10.0.0.0/8]}}}]}
  volumes:
    config: {size: 5Gi}
    cache: {size: 1Gi, maxSize: 9Gi, retain: false}
  auth:
    allow: {groups: [guests, media]}
    forwardAuth: {publicPaths: [/feed]}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: wiki, namespace: docs}
spec:
  host: wiki.example.com
  service: {port: 3000}
  postgresql: {size: 8Gi}
  redis: {size: 2Gi}
  auth:
    roles: {admin: Admin, editor: Editor}
    oauth2: {clientID: wiki}
    ldap: {bindMode: direct}
    saml: {acsURL: /acs}
---
apiVersion: v1
kind: Namespace
metadata: {name: docs}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wiki, namespace: docs}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: wiki}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wiki}}
    spec: {containers: [{name: wiki, image: "wiki:1"}]}
---
apiVersion: v1
kind: Secret
metadata:
  name: mail
  namespace: docs
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"password":"hunter2"}}'}
stringData: {password: hunter2}
