# Gives the names that the Terraform modules gave for the domain "acme".
apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata:
  name: acme
spec:
  authentik:
    url: https://auth.example.com
    version: "2025.10"
    namespace: acme-auth
    service: {name: authentik-authentik}
    groupPrefix: kydah
  outposts:
    proxy:
      extraProviders: [radarr-web-provider] # not moved yet
  storage: {maxSize: 10Gi}
  secrets: {backend: existing}
