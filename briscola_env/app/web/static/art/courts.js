// The page, the rider and the king of the Italian and Spanish decks: full-length figures in card
// coordinates, each lifting the emblem of the suit.
import { brocade, ermineTails, fist, shadow } from "./costume.js";
import { horse } from "./horse.js";
import { BROWN, CREAM, GOLD, GREEN, GREEN_LIGHT, INK, RED, WHITE } from "./palette.js";
import { band, beads, disc, dot, line, placed, shape, symmetric, tint, transformed } from "./svg.js";

const HORSES = {
  D: { coat: "#b8733c", mane: "#54392f" },
  H: { coat: WHITE, mane: "#e3a63b" },
  C: { coat: "#dca866", mane: CREAM },
  S: { coat: "#d9dce3", mane: "#5c6070" },
};

// How far below its centre each emblem is gripped.
const GRIPS = { D: 33, H: 22, C: 46, S: 42 };

const held = (emblem, x, y, scale) => placed(emblem, x, y, scale) + placed(fist, x, y, 0.9);

const scenery = ({ ground }) =>
  tint("M22 130A82 82 0 0 0 186 130A82 82 0 0 0 22 130Z", ground) +
  tint("M14 280Q30 264 84 264Q140 264 156 280Q140 289 84 289Q30 289 14 280Z", GREEN_LIGHT, 0.75) +
  line("M22 280l-2-6m4 6l2-7M116 283l-2-5m4 5l2-6M56 285l-2-5m4 5l2-5", GREEN, 1.2);

const puffedSleeve = (colour, slash) =>
  shape("M-12 0C-13-17 13-17 12 0C12 15-12 15-12 0Z", colour) +
  tint("M0-10Q4 0 0 9Q-4 0 0-10ZM-6-8Q-5 0-6 7Q-11 0-6-8ZM6-8Q5 0 6 7Q11 0 6-8Z", slash);

function page({ livery, head, emblem }) {
  const { main, second, third } = livery;
  const cape = "M72 90C50 120 40 170 32 208Q60 220 84 204Q108 214 128 200L116 90Z";
  return [
    shape(cape, third),
    shadow(cape),
    band("M33 207Q60 219 84 204Q108 214 127 200", GOLD, 2.4),
    shape("M70 176C69 196 73 208 72 218C67 232 71 248 72 264H80C81 250 87 234 85 220C90 206 93 192 93 176Z", second),
    shape("M95 176C95 194 101 208 102 220C100 234 107 250 108 264H116C116 248 120 232 115 217C118 204 118 190 117 176Z",
      CREAM),
    band("M72 222L85 224M102 224L116 221", GOLD, 2),
    shape("M69 248L77 251L85 248L81 264L83 277Q68 281 56 278Q60 273 67 270Q73 265 69 248Z", BROWN),
    shape("M103 248L111 251L119 247Q115 264 121 269Q129 272 134 277Q120 281 106 277L107 264Z", BROWN),
    shape("M74 140L60 182Q93 196 127 182L113 140Z", main),
    tint("M79 146L71 184L80 187L85 146ZM91 146L89 188H98L96 146ZM102 146L107 187L116 184L108 146Z", INK, 0.18),
    band("M61 182Q93 196 126 182", GOLD, 4),
    beads("M64 183.3Q93 195.5 126 182", second, 2.2, 6),
    shape("M66 102L46 126Q43 131 48 134L70 147L75 138L59 127L76 112Z", second),
    shape("M112 108L126 134Q130 139 135 136L152 127L147 117L134 122L126 100Z", second),
    shape("M72 92Q93 82 115 92C120 110 115 128 112 143H75C72 128 67 110 72 92Z", main),
    shape("M84 88L89 143H99L104 88Z", second),
    beads("M94 104V138", GOLD, 3.2, 7),
    brocade(main, [80, 118], [108, 118], [81, 131], [107, 131]),
    band("M75 143Q94 148 112 143", BROWN, 4),
    disc(94, 145.5, 4, GOLD),
    placed(puffedSleeve(main, CREAM), 69, 102, 1, 30),
    placed(puffedSleeve(main, CREAM), 118, 102, 1, -25),
    band("M66 144L70 137M146 129L142 120", WHITE, 2.5),
    placed(fist, 76, 143, 0.85, 25),
    shape("M79 84H108L110 93L101 98L94 93L86 98L77 93Z", WHITE),
    placed(head, 93, 62, 0.84),
    held(emblem, 156, 119, 0.92),
  ].join("");
}

function rider({ suit, livery, head, emblem }) {
  const { main, second, third } = livery;
  const figure = [
    shape("M82 94C62 100 50 118 30 124Q40 130 40 142Q54 138 60 148L84 138Z", third),
    shadow("M78 102Q60 126 41 140Q54 138 60 147L84 138Z"),
    band("M31 124Q40 130 40 142Q54 138 60 147", GOLD, 1.8),
    shape("M98 96L119 90L132 73L141 79L127 99Q124 102 120 103L102 111Z", second),
    band("M131 76L138 81", WHITE, 2.5),
    placed(puffedSleeve(main, CREAM), 105, 101, 0.8, -105),
    horse({ ...HORSES[suit], cloth: second }),
    shape("M80 152Q86 168 102 178L99 196H111L116 176Q116 170 102 150Z", CREAM),
    shape("M98 186L116 184Q110 200 109 212L120 217Q122 221 116 221H98Q101 204 98 186Z", BROWN),
    band("M98 187L115 185M105 210L109 222", GOLD, 2),
    shape("M78 136L71 160Q92 170 110 156L102 136Z", main),
    band("M72 160Q92 170 109 156", GOLD, 2.6),
    shape("M76 95Q90 87 104 95C110 110 106 126 102 139H78C76 126 71 108 76 95Z", main),
    band("M102 97Q96 120 80 134", GOLD, 3.5),
    band("M78 139Q90 142 102 139", BROWN, 3),
    shape("M73 110L80 133Q82 138 88 139L108 146L111 137L91 128L86 108Z", second),
    placed(puffedSleeve(main, CREAM), 79, 106, 0.88, -12),
    band("M105 144L108 137", WHITE, 2.5),
    placed(fist, 114, 143, 0.78, 20),
    shape("M79 87H103L105 95L97 99L91 95L84 99L77 95Z", WHITE),
    placed(head, 90, 68, 0.76),
    held(emblem, 141, 72, "DH".includes(suit) ? 0.9 : 0.68),
  ].join("");
  // Shrunk towards the hooves, so that muzzle, tail and emblem all keep a margin.
  return transformed("translate(4.5 15) scale(.945)", figure);
}

function king({ livery, head, emblem }) {
  const { main, second, third } = livery;
  const mantle = symmetric(
    shape("M14 90Q36 92 40 112C46 160 54 220 60 268Q40 276 20 268Z", main),
    shadow("M38 150Q42 220 48 272L58 268Q50 200 38 150Z"),
    brocade(main, [36, 172], [39, 194], [42, 216], [45, 238], [47, 258]),
    shape("M12 110Q16 190 22 270L34 273Q26 190 24 110Z", WHITE),
    ermineTails([20, 150], [21.5, 172], [23, 194], [24.5, 216], [26, 238], [27.5, 260]),
  );
  const gown = [
    symmetric(shape("M4 262L3 277Q16 281 27 277Q22 271 15 269V262Z", BROWN)),
    shape("M-18 96L-26 264Q0 271 26 264L18 96Z", second),
    symmetric(shadow("M8 160L12 266L17 265Z")),
    band("M0 156V262M-23 262Q0 268 23 262", GOLD, 5),
    beads("M0 168V258", third, 3, 9),
    band("M-15 152Q0 158 15 152", GOLD, 5),
    disc(0, 155, 5, third),
  ].join("");
  const collar =
    shape("M-14 86Q-38 90-42 116Q-22 130 0 122Q22 130 42 116Q38 90 14 86Z", WHITE) +
    symmetric(ermineTails([33, 112], [27, 99], [21, 118])) +
    band("M-19 91Q-14 116 0 120Q14 116 19 91", GOLD, 2.6) +
    disc(0, 125, 6.5, GOLD) +
    dot(0, 125, 3, RED);
  return [
    transformed("translate(92 0)", gown, mantle),
    shape("M52 114Q38 138 43 150Q52 160 73 160L76 146L60 140L68 120Z", main),
    shape("M118 120Q120 146 134 156Q148 154 155 136L147 125L138 131L132 114Z", main),
    band("M71 159L74 147M153 137L146 127", GOLD, 4),
    placed(fist, 81, 154, 0.9, 10),
    transformed("translate(92 0)", collar),
    placed(head, 91, 65, 0.94),
    held(emblem, 158, 126, 0.92),
  ].join("");
}

const FIGURES = { J: page, Q: rider, K: king };

/** A deck has its own `heads`, by rank, and `emblems` and `liveries`, by suit. */
export function standingCourt(rank, suit, { heads, emblems, liveries }) {
  const livery = liveries[suit];
  return scenery(livery) + FIGURES[rank]({ suit, livery, head: heads[rank](livery), emblem: placed(emblems[suit], 0, -GRIPS[suit]) });
}
