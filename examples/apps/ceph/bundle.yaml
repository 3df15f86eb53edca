apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: ceph
  namespace: rook-ceph
spec:
  host: ceph.example.com
  service: {existing: rook-ceph-mgr-dashboard, port: 7000} # made by Rook
  auth:
    allow: {groups: [infrastructure]}
    display: {name: Ceph}
    saml:
      acsURL: /auth/saml2
      audience: https://ceph.example.com/auth/saml2/metadata
      signResponse: true
