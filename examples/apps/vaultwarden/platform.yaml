apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata:
  name: home
spec:
  authentik:
    url: https://auth.example.com
    version: "2026.8"
  secrets:
    backend: externalSecrets
    store: {kind: ClusterSecretStore, name: vault}
