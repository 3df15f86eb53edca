apiVersion: v1
kind: ConfigMap
metadata:
  name: krm-authentik-plugin
  namespace: argocd
data:
  plugin.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: ConfigManagementPlugin
    metadata:
      name: krm-authentik
    spec:
      generate:
        command: [krm-authentik, render, .]
