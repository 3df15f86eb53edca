apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: cli, namespace: apps}
spec:
  auth:
    roles: {admin: Admin}
    oauth2:
      clientType: public
      clientID: cli
      redirectURIs: [{regex: "http://localhost:[0-9]+/callback"}, "com.example.app:/done"]
      postLogoutRedirectURIs: [https://example.com/bye]
      logoutURI: https://example.com/logout
      logoutMethod: frontchannel
      grantTypes: [authorization_code, "urn:ietf:params:oauth:grant-type:device_code"]
      scopes: [openid, entitlements]
      subjectMode: user_uuid
      refreshTokenValidity: 2w
      scopeMappings:
        extra:
          description: More about you
          claims:
            fixed: {value: {list: [1, 2.5, true], text: "no"}}
            id: {user: uuid}
            team: {attribute: team, default: none}
            inline: {expression: request.user.name.upper()}
            body:
              expression: |
                if request.user.is_superuser:
                    return "root"
            roles: {roles: true}
            tags: {collect: [{group: staff, value: s}, {role: admin, value: a}]}
