/** The SHA-256 of model/model.json. scripts/model/train.py writes this file. */
export const BUILTIN_DIGEST = "19f12aa928d5fe156731623db6a73729faa067bc1faebb8802c7f989bb334901";
