const SIZE = 16;
const COLOURS = { light: "#424242", dark: "#c5c5c5" };

/** In pixels. Only a part with no mention gets the lowest bar. */
export function barHeights(counts: number[]): number[] {
  const most = Math.max(...counts);
  return counts.map((count) => (count === 0 ? 1 : 2 + Math.ceil((count * (SIZE - 5)) / most)));
}

/** The bars as an icon's address, so that they line up and take no room from the name. */
export function drawStrip(counts: number[], theme: keyof typeof COLOURS): string {
  const width = SIZE / counts.length;
  const bars = barHeights(counts).map(
    (height, part) =>
      `<rect x="${part * width}" y="${SIZE - 2 - height}" width="${width - 0.4}" height="${height}"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SIZE} ${SIZE}" fill="${COLOURS[theme]}">${bars.join("")}</svg>`;
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
}
