import type { LanguageRules } from "../rules";
import { changePronoun } from "./agreement";
import { genderedChanges } from "./gendered";
import { likeness } from "./likeness";
import { genderOf, mayBeSame, nameIn } from "./names";
import { nouns } from "./nouns";
import { formOf, pronounAt, pronounIn, roleOf, setOfWord } from "./pronouns";
import { rename, renamingOf } from "./rename";
import { isReplaceable, NameWriter } from "./replace";

const ROLES = ["subject", "object", "determiner", "possessive", "reflexive"] as const;

export const english: LanguageRules = {
  code: "en",
  name: "English",
  unit: { name: "word", perWord: 1 },
  pronouns: {
    spell: (set) => ({
      word: set,
      label: `${set}/${formOf(set, set === "it" ? "determiner" : "object")}`,
      forms: [...new Set(ROLES.map((role) => formOf(set, role)))],
    }),
    speaker: { word: "I", label: "I/me" },
    setOfWord,
    isFirstPerson: (text) => /^(?:i|me|my|mine|myself)$/i.test(text),
    isSecondPerson: (text) => /^(?:you(?:rs?|rself)?|thou|thee|thy(?:self)?|thine)$/i.test(text),
    in: pronounIn,
    at: pronounAt,
    roleOf,
    change: changePronoun,
    changeGendered: genderedChanges,
    isReplaceable,
    replacer: (text, document) => new NameWriter(text, document),
  },
  nouns,
  names: {
    in: nameIn,
    partsOf: ({ parts }) => parts.map(({ key }) => key),
    genderOf,
    mayBeSame,
    likeness,
    renamingOf,
    rename,
  },
};
