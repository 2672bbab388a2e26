/** The `corefer` section of the editor's settings, as docs/settings.md describes it. */
import * as z from "zod/mini";
import { LANGUAGE_CHOICES } from "../engine/options";
import { RULE_IDS, type RuleId } from "../features/checks/finding";
import { LEVELS } from "../features/checks/levels";
import { COLOUR_SCOPES } from "../features/colours/selection";
import { RANKERS, SCHEMES } from "../resolver/request";
import { PROVIDERS } from "../runtime/providers";

const level = z._default(z.enum(["default", ...LEVELS]), "default");
const RULE_LEVELS = Object.fromEntries(RULE_IDS.map((id) => [`rules.${id}`, level]));

/** A setting's name below `corefer.`, with what it takes and its default. */
const SETTINGS = {
  language: z._default(z.enum(LANGUAGE_CHOICES), "auto"),
  ranker: z._default(z.enum(RANKERS), "cluster"),
  scheme: z._default(z.enum(["auto", ...SCHEMES]), "auto"),
  provider: z._default(z.enum(PROVIDERS), "auto"),
  threads: z._default(z.int().check(z.gte(0)), 0),
  model: z._default(z.enum(["default", "large"]), "default"),
  modelFolder: z._default(z.string(), ""),
  cudaRuntimeFolder: z._default(z.string(), ""),
  "cache.enabled": z._default(z.boolean(), true),
  "cache.sizeMb": z._default(z.number().check(z.gte(1)), 500),
  "colours.enabled": z._default(z.boolean(), true),
  "colours.prose": z._default(z.enum(COLOUR_SCOPES), "main"),
  "colours.speech": z._default(z.boolean(), false),
  unclearPronouns: z._default(z.boolean(), false),
  ...(RULE_LEVELS as Record<`rules.${RuleId}`, typeof level>),
};

export type Settings = { [Name in keyof typeof SETTINGS]: z.output<(typeof SETTINGS)[Name]> };

function property(value: unknown, name: string): unknown {
  return typeof value === "object" && value ? Reflect.get(value, name) : undefined;
}

/**
 * Takes the section or an object that holds it, with nested or dotted names, as editors differ.
 * A wrong value costs only that setting.
 */
export function readSettings(raw: unknown): { settings: Settings; complaints: string[] } {
  const section = property(raw, "corefer") ?? raw;
  const complaints: string[] = [];
  const entries = Object.entries(SETTINGS).map(([name, schema]) => {
    const value = property(section, name) ?? name.split(".").reduce(property, section) ?? undefined;
    const result = schema.safeParse(value);
    if (result.success) return [name, result.data];
    const fallback = schema.parse(undefined);
    complaints.push(
      `corefer.${name} cannot be ${JSON.stringify(value)}, so ${JSON.stringify(fallback)} is used.`,
    );
    return [name, fallback];
  });
  return { settings: Object.fromEntries(entries) as Settings, complaints };
}
