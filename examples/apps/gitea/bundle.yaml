apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: gitea
  namespace: git
spec:
  host: git.example.com
  service:
    ports:
      http: {port: 3000}
      ssh: {port: 22, targetPort: 2222}
  volumes:
    data: {size: 20Gi}
  auth:
    roles: {admin: admin, user: user, restricted: restricted}
    display: {name: Gitea}
    oauth2:
      redirectURIs: [/user/oauth2/authentik/callback]
      scopeMappings:
        gitea:
          claims:
            # With no role there is no claim, and Gitea refuses the login.
            gitea:
              firstOf:
              - {role: admin, value: admin}
              - {role: user, value: user}
              - {role: restricted, value: restricted}
      secret:
        data: # the keys that Gitea's chart reads
          key: {from: oauth2.clientID}
          secret: {from: oauth2.clientSecret}
