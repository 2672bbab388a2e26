/** Which rules run, and with what severity. */
import { InputError } from "../../runtime/errors";
import { RULE_IDS, SEVERITIES, type Rule, type RuleId } from "./finding";
import { RULES } from "./rules";

export const LEVELS = ["off", ...SEVERITIES] as const;
export type Level = (typeof LEVELS)[number];
/** A rule that is left out keeps its default. */
export type Levels = Partial<Record<RuleId, Level>>;

/** What `--rules` names. A rule without a level runs with the severity that it would have had. */
export type NamedRules = Map<RuleId, Level | undefined>;

export function ruleCalled(name: string): RuleId {
  const id = RULE_IDS.find((each) => each === name);
  if (id) return id;
  throw new InputError(`There is no rule "${name}". The rules are ${RULE_IDS.join(", ")}.`);
}

export function levelCalled(name: unknown): Level {
  const level = LEVELS.find((each) => each === name);
  if (level) return level;
  throw new InputError(`There is no severity ${JSON.stringify(name)}. Give ${LEVELS.join(", ")}.`);
}

/** Each entry is a rule or `all`, perhaps with `=LEVEL`. A later one overrules an earlier one. */
export function parseRules(entries: string[]): NamedRules {
  return new Map(
    entries.flatMap((entry) => {
      const [name, level] = entry.trim().split(/=(.*)/);
      const ids = name === "all" ? RULE_IDS : [ruleCalled(name)];
      return ids.map((id) => [id, level === undefined ? level : levelCalled(level)] as const);
    }),
  );
}

/** The level of a rule that is asked for, even if it was off. */
export const turnedOn = (rule: Rule, level?: Level) =>
  level && level !== "off" ? level : rule.severity;

/** The rules that run, each with the severity that was set. */
export function rulesAt(levels: Levels, named?: NamedRules): Rule[] {
  function levelOf(rule: Rule): Level {
    const { id, isOnByDefault, severity } = rule;
    if (!named) return levels[id] ?? (isOnByDefault ? severity : "off");
    return named.has(id) ? (named.get(id) ?? turnedOn(rule, levels[id])) : "off";
  }
  return RULES.flatMap((rule) => {
    const severity = levelOf(rule);
    return severity === "off" ? [] : { ...rule, severity };
  });
}
