import path from "node:path";
import ts from "typescript";

/** The circles among these sources, by path. Imports of types and `import()` count too. */
export function importCircles(sources: Map<string, string>) {
  const circles = [];
  const done = new Set();
  function follow(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    else if (sources.has(file) && !done.has(file)) {
      for (const { fileName } of ts.preProcessFile(sources.get(file)).importedFiles) {
        if (fileName.startsWith(".")) follow(path.join(file, "..", fileName), [...trail, file]);
      }
      done.add(file);
    }
  }
  for (const file of sources.keys()) follow(file, []);
  return circles;
}
