package generators

import (
	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/blueprint"
	"krm-authentik.dev/krm-authentik/internal/problem"
)

// signingKey returns a reference to the pair, and the entry that imports it from a TLS Secret.
func (a *app) signingKey(key *v1alpha1.SigningKey, pairName string, source problem.Reporter) (*blueprint.Tag, []blueprint.Entry) {
	type attrs struct {
		Certificate *blueprint.Tag `yaml:"certificate_data"`
		Key         *blueprint.Tag `yaml:"key_data"`
	}
	if key.SecretName == "" {
		// A null key is accepted, and tokens would then be signed with the client secret.
		return blueprint.OrFail(blueprint.Find(blueprint.KeyPair, "name", key.Name), "signing-key"), nil
	}
	const id = "signing-key"
	a.mustExistForWorker(key.SecretName, "the keys tls.crt and tls.key", source)
	return blueprint.KeyOf(id), []blueprint.Entry{{
		Model: blueprint.KeyPair, ID: id, Identifiers: blueprint.Identifiers{Name: pairName},
		Attrs: attrs{
			a.readSecret(workerKey{secretKey{key.SecretName, "tls.crt"}, key.Revision}, "signing-certificate", source),
			a.readSecret(workerKey{secretKey{key.SecretName, "tls.key"}, key.Revision}, "signing-key", source),
		},
	}}
}

// removeSigningKey deletes only a pair that was imported for this app.
func removeSigningKey(key *v1alpha1.SigningKey, pairName string) []blueprint.Entry {
	if key.SecretName == "" {
		return nil
	}
	return []blueprint.Entry{deleteNamed(blueprint.KeyPair, pairName)}
}
