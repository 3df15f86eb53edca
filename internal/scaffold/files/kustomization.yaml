# Set no namespace in this file or in an overlay of it: that would move the blueprints
# out of Authentik's namespace.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- whoami.yaml
transformers:
- platform.yaml
