apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik:
    url: https://auth.example.com
    version: "2024.10.3"
    worker:
      env: [{name: TZ, value: UTC}]
  secrets: {backend: existing}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: wiki, namespace: apps}
spec:
  host: wiki.example.com
  auth:
    display: {hidden: true}
    oauth2:
      secret: {revision: 3}
      signingKey: {secretName: wiki-signing, revision: 2}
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
