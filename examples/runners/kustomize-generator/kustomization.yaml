# kustomize build --enable-alpha-plugins --enable-exec examples/runners/kustomize-generator
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generators:
- bundle.yaml
