# Apply this once, or add it to the folder that Flux was bootstrapped with.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: fleet
  namespace: flux-system
spec:
  interval: 1m
  url: https://git.example.com/you/fleet.git
  ref: {branch: main}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cluster-settings
  namespace: flux-system
data:
  DOMAIN: example.com
---
# Applies the generated Flux Kustomizations, which apply the rest.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: home
  namespace: flux-system
spec:
  interval: 10m
  sourceRef: {kind: GitRepository, name: fleet}
  path: ./rendered/flux
  prune: true
