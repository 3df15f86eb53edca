apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: grafana
  namespace: monitoring
spec:
  host: grafana.example.com
  service: {existing: grafana, port: 80} # made by Grafana's chart
  auth:
    roles: {admin: Admin, editor: Editor}
    display: {name: Grafana}
    oauth2:
      redirectURIs: [/login/generic_oauth]
      scopeMappings:
        grafana:
          claims:
            role:
              firstOf: [{role: admin, value: Admin}, {role: editor, value: Editor}]
              default: Viewer
      secret:
        data:
          GF_AUTH_GENERIC_OAUTH_CLIENT_ID: {from: oauth2.clientID}
          GF_AUTH_GENERIC_OAUTH_CLIENT_SECRET: {from: oauth2.clientSecret}
          GF_AUTH_GENERIC_OAUTH_AUTH_URL: {from: oauth2.authorizeURL}
          GF_AUTH_GENERIC_OAUTH_TOKEN_URL: {from: oauth2.tokenURL}
          GF_AUTH_GENERIC_OAUTH_API_URL: {from: oauth2.userinfoURL}
