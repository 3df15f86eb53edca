apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: wiki, namespace: apps}
spec:
  host: wiki.example.com
  auth: {oauth2: {}}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: cache, namespace: apps}
spec:
  redis: {password: true}
