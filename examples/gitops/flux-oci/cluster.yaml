# Apply this once, or add it to the folder that Flux was bootstrapped with.
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: apps
  namespace: flux-system
spec:
  interval: 1m
  url: oci://registry.example.com/you/apps
  ref: {tag: main}
---
# Applies the generated Flux Kustomizations, which apply the rest.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: home
  namespace: flux-system
spec:
  interval: 10m
  sourceRef: {kind: OCIRepository, name: apps}
  path: ./flux
  prune: true
