/** Tests of a word's first character. They run on many words, so ASCII takes no regular expression. */

export function isCapital(text: string): boolean {
  const code = text.charCodeAt(0);
  return code < 0x80 ? code >= 0x41 && code <= 0x5a : /^\p{Lu}/u.test(text);
}

export function isSmall(text: string): boolean {
  const code = text.charCodeAt(0);
  return code < 0x80 ? code >= 0x61 && code <= 0x7a : /^\p{Ll}/u.test(text);
}

export function isHan(text: string): boolean {
  const code = text.charCodeAt(0);
  return code >= 0x3005 && ((code >= 0x4e00 && code <= 0x9fff) || /^\p{Script=Han}/u.test(text));
}
