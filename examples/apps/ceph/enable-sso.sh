#!/bin/sh
# Run this where the ceph command works. Each user also needs a dashboard account of the same name.
ceph dashboard sso setup saml2 https://ceph.example.com \
  https://auth.example.com/application/saml/ceph-saml/metadata/ \
  http://schemas.goauthentik.io/2021/02/saml/username
