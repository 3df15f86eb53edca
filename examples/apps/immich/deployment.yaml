# Immich takes its OAuth settings under Administration > Settings, not from variables:
#   Issuer URL, Client ID, Client Secret: oidc_endpoint, client_id and client_secret of the Secret immich-oauth2
#   Scope: openid email profile offline_access immich_role
#   Role Claim: immich_role
apiVersion: apps/v1
kind: Deployment
metadata:
  name: immich
  namespace: photos
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: immich}
  template:
    metadata:
      labels: {app.kubernetes.io/name: immich}
    spec:
      enableServiceLinks: false
      containers:
      - name: immich
        image: ghcr.io/immich-app/immich-server:release
        ports:
        - containerPort: 2283
