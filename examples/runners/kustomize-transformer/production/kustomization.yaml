# kustomize build --enable-alpha-plugins --enable-exec examples/runners/kustomize-transformer/production
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../base
patches:
- patch: |-
    apiVersion: krm-authentik.dev/v1alpha1
    kind: AppBundle
    metadata:
      name: sonarr
      namespace: media
    spec:
      host: sonarr.example.com
      volumes:
        config: {size: 5Gi}
transformers:
- platform.yaml
