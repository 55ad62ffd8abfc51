// Numbers, lists and file names as the page writes them.

export function sizeText(bytes: number) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)}\u00a0KB` : `${(bytes / 1e6).toFixed(1)}\u00a0MB`;
}

/** Never rounded to all or nothing. */
export function shareText(share: number) {
  if (share === 0 || share === 1) return share === 0 ? "None" : "All";
  return share < 0.01 ? "Less than 1%" : `${Math.min(99, Math.round(share * 100))}%`;
}

export const listText = (parts: string[]) => new Intl.ListFormat("en-GB").format(parts);

const MOST_NAMES = 12;

export function namesText(names: string[]) {
  const rest = names.length - MOST_NAMES;
  return listText(rest > 1 ? [...names.slice(0, MOST_NAMES), `${rest} more`] : names);
}

export const countText = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;

const extensionOf = (name: string) => /\.[a-z0-9]{1,9}$/i.exec(name)?.[0] ?? "";

/** With "restored" and ".pdf", both "scan-hidden.jpg" and "scan.pdf.png" give "scan-restored.pdf". */
export function derivedName(name: string, state: "hidden" | "restored", extension: string) {
  const bare = name.replace(/\.[^.]*(\.veil)?$/, "");
  const stem = bare
    .slice(0, extensionOf(bare) === extension ? bare.length - extension.length : undefined)
    .replace(/-(hidden|restored)$/, "");
  return `${stem || "picture"}-${state}${extension}`;
}
