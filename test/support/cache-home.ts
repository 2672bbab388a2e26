/** Keeps tests away from the developer's own cache and models, which platforms find differently. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The variables under which a process has its cache and its added models below `home`. */
export function cacheEnvironment(
  home: string,
  platform = process.platform,
): Record<string, string> {
  if (platform === "darwin") return { HOME: home };
  if (platform === "win32") return { LOCALAPPDATA: home };
  return { XDG_CACHE_HOME: home, XDG_DATA_HOME: join(home, "data") };
}

/** Where that cache then is. */
export function cacheFolderIn(home: string, platform = process.platform): string {
  if (platform === "darwin") return join(home, "Library", "Caches", "corefer");
  return platform === "win32" ? join(home, "corefer", "Cache") : join(home, "corefer");
}

/** vitest's global setup: it covers the workers, and every process that they start. */
export function setup(): () => void {
  const home = mkdtempSync(join(tmpdir(), "corefer-tests-"));
  Object.assign(process.env, cacheEnvironment(home));
  return () => rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
