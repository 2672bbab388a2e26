/** Simplified and Traditional Chinese. In prose each Han character is one of `Document.words`. */
import { genderOfTitle } from "../../document/han-titles";
import type { LanguageRules } from "../rules";
import { genderedChanges } from "./gendered";
import { likeness } from "./likeness";
import { mayBeSame, nameIn, partsOf } from "./names";
import { nouns } from "./nouns";
import {
  changePronoun,
  isFirstPerson,
  isSecondPerson,
  pronounAt,
  pronounIn,
  roleOf,
  setOfWord,
  SPELLING,
  wordAround,
} from "./pronouns";
import { rename, renamingOf } from "./rename";
import { isReplaceable, NameWriter } from "./replace";

export const chinese: LanguageRules = {
  code: "zh",
  name: "Chinese",
  unit: { name: "character", perWord: 1.6 },
  vagueType: "object",
  pronouns: {
    spell: (set) => ({
      word: SPELLING[set],
      label: `${set}/${SPELLING[set]}`,
      forms: [SPELLING[set]],
    }),
    speaker: { word: "我", label: "I/我" },
    setOfWord,
    isFirstPerson,
    isSecondPerson,
    in: pronounIn,
    at: pronounAt,
    wordAround,
    roleOf,
    change: changePronoun,
    changeGendered: genderedChanges,
    isReplaceable,
    replacer: (_text, document) => new NameWriter(document),
  },
  nouns,
  names: { in: nameIn, partsOf, genderOf: genderOfTitle, mayBeSame, likeness, renamingOf, rename },
};
