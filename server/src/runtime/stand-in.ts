/** A model folder that the user names. It stands in for the shipped model of its own language. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface StandIn {
  folder: string;
  /** Unknown if the manifest cannot be read. */
  language?: string;
}

export function standInAt(folder: string): StandIn {
  try {
    const manifest = readFileSync(join(folder, "manifest.json"), "utf8");
    const { language = "en" } = JSON.parse(manifest) as { language?: unknown };
    return { folder, language: String(language) };
  } catch {
    // It then stands in for every language, and loading it tells the user what is wrong.
    return { folder };
  }
}
