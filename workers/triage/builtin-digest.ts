/** The SHA-256 of model/model.json. scripts/model/train.py writes this file. */
export const BUILTIN_DIGEST = "9692b1c47c740cf0496b62b67b6c0743d2482e38a271e800beb5aee7fc01a6d0";
