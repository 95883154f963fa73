// Names and figures as the page words them.

/** "post_height" is "Post height". */
export function titleOf(name: string): string {
  const words = name.replace(/[-_]+/g, " ").replace(/\b(lod|uv)(?=s?\d*\b)/g, (short) => short.toUpperCase());
  return sentence(words);
}

/** With a capital, unless it starts with the name of a file or a parameter. */
export function sentence(text: string): string {
  return /^\S*[._/]\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, "");
}

export function extensionOf(path: string): string {
  return path.slice(withoutExtension(path).length + 1).toLowerCase();
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function count(value: number): string {
  return value.toLocaleString("en-US");
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function bytesText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999500 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** To three figures, but no coarser than a metre and no finer than a tenth of a millimetre. */
export function metres(value: number): string {
  return String(value >= 100 ? Math.round(value) : rounded(Number(value.toPrecision(3)), 4));
}
