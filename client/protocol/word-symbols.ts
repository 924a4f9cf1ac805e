// Symbol fonts draw their own signs in the places of letters. These are the signs in Unicode.

/** From the code of the first sign on. */
const run = (first: number, signs: string) =>
  Array.from(signs, (sign, at): [number, string] => [first + at, sign]);

const fonts = new Map(
  Object.entries({
    symbol: [
      ...run(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"),
      ...run(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
      ...run(0xa0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"),
      ...run(0xf1, "〉∫"),
    ],
    wingdings: [
      ...run(0x20, " ✏✂✁"),
      ...run(0x28, "☎✆✉✉"),
      ...run(0x3f, "✍"),
      ...run(0x45, "☜☞☝☟✋☺😐☹"),
      ...run(0x6c, "●❍■□□❑❒⬧⧫◆❖⬥⌧"),
      ...run(0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
      ...run(0x9e, "·•▪○○○◉◎○▪☐✦✦★✶✴✹✵"),
      ...run(0xb2, "✧"),
      ...run(0xd8, "➢"),
      ...run(0xdf, "←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"),
      ...run(0xfb, "✗✓☒☑"),
    ],
    "wingdings 2": [
      ...run(0x20, " "),
      ...run(0x4f, "✗✓☒☑☒☒⮾⮾⊘⊘"),
      ...run(0x69, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
      ...run(0x95, "•●●●○○○◉⦿▪■■■□☐□□"),
    ],
    "wingdings 3": [...run(0x20, " ←→↑↓"), ...run(0x70, "▲▼△▽◀▶◁▷"), ...run(0x7d, "▶")],
    webdings: [...run(0x20, " "), ...run(0x33, "◀▶▲▼"), ...run(0x61, "✓"), ...run(0x63, "□")],
  }).map(([font, signs]) => [font, new Map(signs)]),
);

const PRIVATE = 0xf000;

/** Text as this font shows it. A sign that is not known here becomes `unknown`. */
export function inFont(text: string, font = "", unknown = "\ufffd") {
  const signs = fonts.get(font.toLowerCase());
  if (!signs) return text;
  return text.replace(
    /[ -\xff\uf020-\uf0ff]/g,
    (letter) => signs.get(letter.charCodeAt(0) % PRIVATE) ?? unknown,
  );
}
