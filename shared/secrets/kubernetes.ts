// The data of a Kubernetes Secret, which is secret under any name.
import { NEXT_LINE } from "./layouts.ts";
import { isOrdinarySetting } from "./ordinary.ts";
import { endingSpan, matchAt, type Span } from "./span.ts";

const SECRET_KIND = /\bkind"?: ?"?Secret\b/;
const OBJECT_START = /(?=apiVersion"?:|\n---)/;
const DATA = /\bdata"?: ?\{?/;
const ENTRY = new RegExp(
  String.raw`(?:",?)?(?:${NEXT_LINE})?"?[\w.-]{1,253}"?: ?"?([\w+/=]*)(?=["\r\n]|$)`,
  "y",
);
const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;

export function* kubernetesSecretData(text: string): Generator<Span> {
  if (!SECRET_KIND.test(text)) return;
  let start = 0;
  for (const object of text.split(OBJECT_START)) {
    const data = SECRET_KIND.test(object) ? DATA.exec(object) : null;
    let entry = data && matchAt(ENTRY, object, data.index + data[0].length);
    // The next field without a value of its own, such as `metadata:`, ends the data.
    while (entry && !entry[0].endsWith(":")) {
      const { at, value } = endingSpan(entry);
      if (BASE64.test(value) && value.length % 4 === 0 && !isOrdinarySetting(value))
        yield { at: start + at, value };
      entry = matchAt(ENTRY, object, at + value.length);
    }
    start += object.length;
  }
}
