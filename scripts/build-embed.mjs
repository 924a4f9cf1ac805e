// Builds the script that hosts embed, which is to stay under 30 KB gzipped.
import { build } from "esbuild";

/** What Socket.IO has and the banner never uses: WebTransport, and binary data in messages. */
const unused = [
  [/engine\.io-parser.*base64-arraybuffer\.js$/, "export let encode, decode;"],
  [/engine\.io-client.*webtransport\.js$/, "export const WT = undefined;"],
  [
    /socket\.io-parser.*is-binary\.js$/,
    "export const isBinary = () => false, hasBinary = isBinary;",
  ],
  [/socket\.io-parser.*[\\/]binary\.js$/, "export let deconstructPacket, reconstructPacket;"],
];

await build({
  entryPoints: ["client/embed/main.ts"],
  outfile: "dist/embed/embed.js",
  bundle: true,
  minify: true,
  target: "chrome109",
  plugins: [
    {
      name: "unused",
      setup(bundler) {
        for (const [filter, contents] of unused) bundler.onLoad({ filter }, () => ({ contents }));
      },
    },
  ],
});
