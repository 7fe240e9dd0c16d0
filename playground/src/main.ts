/** Starts the library, switches between the views, and hands them time. */

import init from "graze2d";
import { AboveView } from "./above/view.js";
import { listen } from "./input.js";
import { causeOf, find, say } from "./page.js";
import { filesOfDrop } from "./platformer/files.js";
import { PlatformerView } from "./platformer/view.js";
import { ShapesView } from "./shapes/view.js";
import { Stage, type View } from "./stage.js";
import { SwarmView } from "./swarm.js";

/** After a pause the views go on from where they were, so no frame counts as longer than this many seconds. */
const LONGEST_FRAME = 0.1;

function start(): void {
  const stage = new Stage(find("canvas") as HTMLCanvasElement);
  const shapes = new ShapesView(stage);
  const platformer = new PlatformerView(stage);
  const views = new Map<string, View>([
    ["shapes", shapes],
    ["platformer", platformer],
    ["above", new AboveView(stage)],
    ["swarm", new SwarmView(stage)],
  ]);
  let view: View = shapes;

  function route(): void {
    const [name, scene] = (location.hash.slice(1) || "shapes").split(/=(.*)/s);
    say(views.has(name) ? "" : `This link names no view: there are ${[...views.keys()].join(", ")}.`);
    view.controls?.letGoOfAll();
    view.controls?.pad.remove();
    view = views.get(name) ?? view;
    view.show?.();
    if (name === "shapes") shapes.open(scene);
    find("aside").replaceChildren(view.panel);
    find("aside").scrollTop = 0;
    if (view.controls) stage.canvas.after(view.controls.pad);
    stage.canvas.ariaLabel = view.description;
    for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      link.ariaCurrent = views.get(link.hash.slice(1)) === view ? "page" : null;
    }
  }
  window.onhashchange = route;
  route();

  listen(stage, () => view);
  window.ondragover = (event) => event.preventDefault();
  window.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (view !== platformer) {
      history.pushState(null, "", "#platformer");
      route();
    }
    platformer.chooser.add(filesOfDrop(event.dataTransfer));
  };

  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    view.frame(Math.max(0, Math.min((now - before) / 1000, LONGEST_FRAME)));
    before = now;
  });
}

/** A module that only declares a function with a vector for its result. */
const SIMD_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

function explain(error: unknown): void {
  const hasSimd = globalThis.WebAssembly?.validate(SIMD_MODULE);
  find("aside").replaceChildren();
  say(
    hasSimd
      ? `The playground could not load: ${causeOf(error)}. Reload the page to try again.`
      : "The playground needs WebAssembly with SIMD, which this browser does not have or has turned off.",
  );
}

find("#message button").onclick = () => say("");
init().then(start, explain);
