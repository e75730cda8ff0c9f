/** A published bundle: where it is, and what it must be. */
export interface LancetRelease {
  readonly name: string;
  /** The folder that holds the files, with a closing slash. */
  readonly url: string;
  /** The SHA-256 of export.json, which lists those of the other files. */
  readonly digest: string;
  /** Texts, and the ids that the reference tokenizer gives them. */
  readonly referenceTokens: Readonly<Record<string, readonly number[]>>;
}

export const LANCET_RELEASE: LancetRelease = {
  name: "LANCET-Nano v0.4.3",
  url: "https://huggingface.co/fingerthief/lancet-nano/resolve/v0.4.3/bundle/model/",
  digest: "2276cd2d2644024bb73db7a3e56636cc12a7226b049287a1d80f27f9641293ea",
  referenceTokens: {
    "git status": [6845, 1267],
    "ls -la": [3251, 300, 11821],
    "rm -rf /tmp/x": [8864, 300, 5809, 342, 5645, 19, 92],
  },
};

export const LANCET_MANIFEST = "export.json";

/** The files besides the manifest that the loader reads. */
export const LANCET_FILES = {
  settings: "model.json",
  headLayout: "head.json",
  headWeights: "head.bin",
  vocabulary: "vocab.json",
  merges: "merges.txt",
  encoder: "encoder-int8.onnx",
} as const;
