apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com}
  storage: {class: fast, maxSize: 10Gi}
  emit: apps
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: files, namespace: apps}
spec:
  volumes:
    default: {}
    large: {size: 50Gi, class: bulk, accessMode: ReadWriteMany}
    fixed: {size: 1Gi, maxSize: none, claimName: old-claim}
    own-limit: {size: 20Gi, maxSize: 1Ti}
    scratch: {backup: false, retain: false}
    raw: {volumeMode: Block, backup: false}
