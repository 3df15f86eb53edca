# A device outside the cluster, with a self-signed certificate.
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: nas
  namespace: devices
spec:
  host: nas.example.com
  service:
    port: 5001
    external: {addresses: [192.168.1.20]}
  route: {scheme: https, insecureSkipVerify: true}
  auth:
    forwardAuth: {}
