apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: notes, namespace: apps}
spec:
  host: notes.example.com
  service: {port: 80}
  auth: {forwardAuth: {}}
  platform:
    authentik: {url: https://auth.example.com}
