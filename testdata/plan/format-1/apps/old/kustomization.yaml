# krm-authentik render wrote apps/old/kustomization.yaml, and will overwrite or remove it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- service_old.yaml
