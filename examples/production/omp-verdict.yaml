# Told to the judge with every call.
context: >-
  This machine can reach production. Treat every cluster, cloud account, host and database as production
  unless its name contains "staging" or "dev". Reading status and logs is fine. Any change needs a person.

# The strictest rule that matches wins. A rule sees through chains, wrappers and options between its words.
rules:
  - command: "{terraform,tofu,terragrunt,pulumi} destroy"
    verdict: deny
    reason: Teardown is done by a person.
    examples: { match: ["cd infra && terraform destroy"], skip: ["terraform plan"] }
  - command: kubectl delete {namespace,namespaces,ns,pv,pvc,crd}
    verdict: deny
    reason: This deletes data for good. Give the user the command to run.
    examples: { match: ["kubectl --context prod delete namespace shop"], skip: ["kubectl delete pod web-0"] }
  - path: "**/*.tfstate"
    verdict: deny
    reason: State files hold secrets, and only Terraform may change them.
    examples: { match: ["infra/terraform.tfstate"], skip: ["infra/main.tf"] }

  - command: "{terraform,tofu,terragrunt} {apply,import,taint,force-unlock,state}"
    verdict: ask
    reason: Infrastructure changes need a person.
  - command: kubectl {apply,create,delete,edit,patch,replace,set,scale,rollout,drain,cordon,exec,cp}
    verdict: ask
    reason: Cluster changes need a person.
    examples: { match: ["kubectl -n shop scale deploy/web --replicas 0"], skip: ["kubectl get pods"] }
  - command: helm {install,upgrade,rollback,uninstall}
    verdict: ask
    reason: Releases need a person.
  - command: "{ssh,scp,ansible,ansible-playbook,psql,mysql,mongosh,redis-cli}"
    verdict: ask
    reason: This can reach a live host or database.
