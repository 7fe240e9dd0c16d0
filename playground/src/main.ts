/** Starts the library, switches between the views, and hands them time and input. */

import init from "graze2d";
import { causeOf, find, say } from "./page.js";
import { PlatformerView } from "./platformer/view.js";
import { ShapesView } from "./shapes/view.js";
import { Stage, type View } from "./stage.js";
import { SwarmView } from "./swarm.js";

function listen(stage: Stage, current: () => View): void {
  const { canvas } = stage;
  let pointer: number | undefined;
  canvas.onpointerdown = (event) => {
    pointer = event.pointerId;
    canvas.setPointerCapture(pointer);
    current().press?.(stage.pointOf(event));
  };
  canvas.onpointermove = (event) => event.pointerId === pointer && current().drag?.(stage.pointOf(event));
  canvas.onlostpointercapture = () => (pointer = undefined);
  window.onkeydown = window.onkeyup = (event) => {
    // A control keeps the keys that work it.
    const controls =
      event.key === " "
        ? "input, select, textarea, button"
        : "input:not([type=checkbox], [type=file]), select, textarea";
    const isTaken = (event.target as Element).closest?.(controls) || event.ctrlKey || event.metaKey || event.altKey;
    if ((event.type === "keyup" || !isTaken) && current().key?.(event) && !isTaken) event.preventDefault();
  };
  window.onblur = () => current().blur?.();
  window.ondragover = (event) => event.preventDefault();
}

function start(): void {
  const stage = new Stage(find("canvas") as HTMLCanvasElement);
  const shapes = new ShapesView(stage);
  const platformer = new PlatformerView(stage);
  const views = new Map<string, View>([
    ["shapes", shapes],
    ["platformer", platformer],
    ["swarm", new SwarmView(stage)],
  ]);
  let view: View = shapes;

  function route(): void {
    const [name, scene] = (location.hash.slice(1) || "shapes").split(/=(.*)/s);
    say(views.has(name) ? "" : `This link names no view: there are ${[...views.keys()].join(", ")}.`);
    view.blur?.();
    view.overlay?.remove();
    view = views.get(name) ?? view;
    if (name === "shapes" && scene !== undefined) shapes.openLink(scene);
    find("aside").replaceChildren(view.panel);
    if (view.overlay) find("#stage").append(view.overlay);
    stage.canvas.ariaLabel = view.description;
    for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      link.ariaCurrent = views.get(link.hash.slice(1)) === view ? "page" : null;
    }
  }
  window.onhashchange = route;
  route();

  listen(stage, () => view);
  window.ondrop = (event) => {
    event.preventDefault();
    if (!event.dataTransfer?.files.length) return;
    history.pushState(null, "", "#platformer");
    route();
    platformer.drop([...event.dataTransfer.files]);
  };

  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    // After a pause, the views go on from where they were.
    view.frame(Math.max(0, Math.min((now - before) / 1000, 0.1)));
    before = now;
  });
}

init().then(start, (error) => say(`graze2d could not start. It needs WebAssembly with SIMD. ${causeOf(error)}`));
