apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2025.8", delivery: sidecar}
  secrets:
    backend: externalSecrets
    store: {name: vault}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: wiki, namespace: apps}
spec:
  host: wiki.example.com
  redis: {password: true}
  auth:
    oauth2:
      logoutURI: /logout
      secret:
        name: wiki-login
        revision: 2
        labels: {watched: "yes"}
        data:
          config.json: {template: '{"a":{{"b"}},"c":{%{oauth2.clientSecret}},"d":"%%{kept}"}'}
    ldap: {secret: false}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: authentik-worker, namespace: authentik}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: authentik, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: authentik, app.kubernetes.io/component: worker}
    spec:
      containers:
      - name: worker
        image: goauthentik/server
        args: [worker]
        env:
        - {name: AUTHENTIK_LOG_LEVEL, value: info}
