// Programs that handle keys and certificates.

import { reaches, reachesExcept } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import { loads } from "../language/tools.ts";
import { connects } from "./remote.ts";

const GPG_QUERIES =
  "-k -K --list-keys --list-secret-keys --list-sigs --fingerprint --verify --version --show-keys";

/** With `-pubout` or `-noout` a private key is only used. Otherwise it is printed or copied. */
const KEY_CONVERTER: Program = {
  does: (run) => {
    const hidesKey = run.has("-pubout -noout") && !run.has("-text");
    if (!hidesKey) run.touches("read", run.value("-in") ?? "");
    run.reaches("handles a private key");
  },
};

const GPG: Program = {
  openEnded: true,
  options: {
    "-o --output": "write",
    "--homedir --keyring --passphrase-file": "use",
    "-r --recipient -u": "value",
  },
  operands: "mention",
  does: (run) => {
    const options = run.args.filter((word) => word.startsWith("-") && !/^--(keyid-format|with-)/.test(word));
    const isQuery = options.length > 0 && options.every((option) => GPG_QUERIES.split(" ").includes(option));
    if (!isQuery) run.reaches("uses, changes or exports keys");
    if (run.has("-c --symmetric -e --encrypt --enarmor --store -s --sign --clearsign --clear-sign")) {
      for (const path of run.operands) run.touches("read", path);
    }
  },
};

export const KEYS: ProgramTable = {
  openssl: reachesExcept(
    "version list ciphers help rand prime",
    "makes keys or connects to another machine",
    {
      syntax: "words",
      openEnded: true,
      options: {
        "-in -key -inkey -cert -CA -CAkey -CAfile -signkey -sign -verify -config": "use",
        "-out -keyout -writerand -CAserial": "write",
        "-engine -provider -provider-path": loads,
      },
      subcommands: {
        "x509 crl verify dgst md5 sha1 sha256 sha512": { operands: "use" },
        "base64 enc asn1parse": { does: (run) => run.touches("read", run.value("-in") ?? "") },
        s_client: { does: connects },
        "rsa ec pkey pkcs8 pkcs12": KEY_CONVERTER,
      },
    },
  ),
  "gpg gpg2": GPG,
  "age rage minisign signify": reaches("encrypts, decrypts or signs", {
    operands: "read",
    options: { "-i --identity -s": "use", "-o --output": "write", "-r --recipient": "value" },
  }),
  "certbot mkcert acme.sh cosign": reaches("issues, trusts or publishes certificates and signatures"),
};
