// The card back: a tiled floor round a compass rose, the same either way up.
import { onPaper } from "./card.js";
import { BLUE_DARK, CREAM, GOLD, GOLD_LIGHT, RED, RED_DARK } from "./palette.js";
import { beads, disc, dot, line, placed, rosette, shape, tint } from "./svg.js";

function tiles() {
  let stars = "";
  let studs = "";
  for (let x = 35; x <= 165; x += 26) {
    for (let y = 33; y <= 267; y += 26) {
      stars += `M${x} ${y - 12}q2 10 12 12q-10 2-12 12q-2-10-12-12q10-2 12-12z`;
      if (x < 165 && y < 267) studs += `M${x + 13} ${y + 13}h0`;
    }
  }
  return tint(stars, GOLD, 0.8) + line(studs, RED, 13) + line(studs, CREAM, 3.5);
}

const medallion = () =>
  disc(0, 0, 52, GOLD) +
  rosette(dot(0, -48, 1.6, RED_DARK), 36) +
  disc(0, 0, 44, BLUE_DARK) +
  placed(rosette(shape("M0-37Q13-24 0-10Q-13-24 0-37Z", RED), 8), 0, 0, 1, 22.5) +
  rosette(tint("M0-42L-7-17L0 0Z", GOLD_LIGHT) + tint("M0-42L7-17L0 0Z", GOLD), 8) +
  disc(0, 0, 9, RED) +
  dot(0, 0, 3, GOLD_LIGHT);

export const back = () =>
  onPaper(
    `<rect x="9" y="9" width="182" height="282" rx="8" fill="${RED_DARK}" stroke="none"/>`,
    line("M20 19H180V281H20Z", GOLD, 1.6),
    beads("M14.5 14H185.5V286H14.5Z", GOLD_LIGHT, 2.6, 886 / 120),
    tiles(),
    placed(medallion(), 100, 150),
  );
