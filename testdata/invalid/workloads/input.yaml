apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: missing, namespace: apps}
spec:
  workload: {name: clsah}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: several, namespace: apps}
spec:
  workload: {env: {A: b}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: clash, namespace: apps}
spec:
  service: {port: 80}
  volumes:
    data: {mountPath: /data}
    logs: {mountPath: /logs}
  workload:
    env:
      TZ: UTC
      HOST: {from: redis.host}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: several, namespace: apps}
spec:
  template:
    metadata: {labels: {app: several}}
    spec:
      containers: [{name: a}, {name: b}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: clash, namespace: apps}
spec:
  template:
    metadata: {labels: {app: clash}}
    spec:
      containers:
      - name: app
        env: [{name: TZ, value: Europe/Paris}]
        volumeMounts: [{name: mine, mountPath: /data/}]
      volumes:
      - {name: old, persistentVolumeClaim: {claimName: clash-logs}}
