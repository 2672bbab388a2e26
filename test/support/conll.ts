/** CoNLL-2012 from "word cell" pairs; an empty string ends a sentence. */
export function conll(...rows: string[]): string {
  let index = 0;
  const lines = rows.map((row) => {
    const [word, cell = "-"] = row.split(" ");
    index = row ? index + 1 : 0;
    return row && `d 0 ${index - 1} ${word} - - - - - - * ${cell}`;
  });
  return ["#begin document (d); part 000", ...lines, "", "#end document", ""].join("\n");
}
