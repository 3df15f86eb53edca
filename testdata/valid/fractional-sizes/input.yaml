# The API server calls a fraction of a byte invalid, so 1.2Gi is rounded up. 1.5Gi has none.
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: files, namespace: apps}
spec:
  volumes:
    fraction: {size: 1.2Gi}
    whole: {size: 1.5Gi}
  postgresql: {size: 0.1Gi}
  redis: {size: 0.3Gi}
