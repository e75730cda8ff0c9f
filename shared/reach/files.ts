const NOT_CODE = /\.(md|mdx|txt|rst|csv|tsv|png|jpe?g|gif|svg|ico|pdf|lock|snap|css|sum|log|jsonl)$/i;

export function isCode(path: string): boolean {
  return !NOT_CODE.test(path);
}
