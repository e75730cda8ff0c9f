import { homedir } from "node:os";
import { Hider } from "../../secrets/hider.ts";
import { LABEL, Vault } from "../../secrets/vault.ts";
import type { Omp } from "../omp.ts";

/**
 * omp's obfuscator makes the placeholders, with its key for this installation. Its search is not used: it takes any
 * variable's word for a secret, forgets between agents, and slows down with each match.
 */
export async function openHider(omp: Omp): Promise<Hider> {
  const { SecretObfuscator, getSecretPlaceholderKeySync } = await omp.secrets();
  const key = getSecretPlaceholderKeySync();
  const vault = new Vault((value) => {
    // Given the value itself, omp would show its letter case in the placeholder.
    const content = Bun.SHA256.hash(value, "hex");
    return new SecretObfuscator([{ type: "plain", content, friendlyName: LABEL }], key).obfuscate(content);
  });
  vault.learn(key);
  return new Hider(vault, homedir(), process.env);
}
