# A device or VM needs no settings of its own. Let its firewall admit only the cluster's nodes,
# or its address is a way around the login.
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: router
  namespace: devices
spec:
  host: router.example.com
  service:
    port: 443
    external: {addresses: [192.168.1.1, "fd00::1"]}
  route:
    scheme: https
    insecureSkipVerify: true # its certificate is self-signed
    middlewares:
    - name: lan-only
      beforeAuth: true
      spec:
        ipAllowList: {sourceRange: [192.168.1.0/24]}
  auth:
    allow: {groups: [infrastructure]}
    forwardAuth: {}
