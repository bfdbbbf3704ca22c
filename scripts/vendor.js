// Copies the pages' libraries, unchanged, from their npm packages. With --check, fails if a copy differs.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";

const VENDOR = "service/plumecast_service/web/vendor";
const FILES = {
  echarts: ["dist/echarts.esm.min.js", "LICENSE", "NOTICE", "licenses/LICENSE-d3"],
  leaflet: ["dist/leaflet-src.esm.js", "dist/leaflet.css", "LICENSE"],
  "lit-html": ["lit-html.js", "LICENSE"],
  zrender: ["LICENSE"], // bundled in ECharts
  "@fontsource-variable/inter": [
    "files/inter-latin-opsz-normal.woff2",
    "files/inter-latin-ext-wght-normal.woff2",
    "files/inter-extra-wght-normal.woff2",
    "LICENSE",
  ],
};

for (const [name, files] of Object.entries(FILES)) {
  for (const file of files) {
    const [original, copy] = [`node_modules/${name}/${file}`, `${VENDOR}/${basename(name)}/${basename(file)}`];
    if (!process.argv.includes("--check")) {
      cpSync(original, copy);
    } else if (!existsSync(copy) || !readFileSync(copy).equals(readFileSync(original))) {
      console.error(`${copy} differs from its package. Run: npm run vendor`);
      process.exitCode = 1;
    }
  }
}
