// Switches between the three views, and hands dropped and pasted files to the one that shows.
import { compiledEngine } from "./built_in";
import { byId } from "./dom";
import { addToShoot } from "./hide";
import { readKeyFile } from "./keys";
import { addFiles } from "./open";
import { isWorking } from "./work";

const views = Object.entries({ open: addFiles, hide: addToShoot, keys: readKeyFile }).map(([name, take]) => ({
  tab: byId(`${name}-tab`, HTMLButtonElement),
  panel: byId(name, HTMLElement),
  take,
}));

function show(index: number) {
  for (const [i, { tab, panel }] of views.entries()) {
    panel.hidden = i !== index;
    tab.tabIndex = i === index ? 0 : -1;
    tab.setAttribute("aria-selected", String(i === index));
    if (i === index) tab.focus();
  }
}

for (const [index, { tab }] of views.entries()) {
  tab.addEventListener("click", () => show(index));
  tab.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowRight") show((index + 1) % views.length);
    if (key === "ArrowLeft") show((index + views.length - 1) % views.length);
  });
}

function receive(event: Event, data: DataTransfer | null) {
  document.body.classList.remove("dropping");
  if (!data || data.files.length === 0) return;
  event.preventDefault();
  if (!isWorking()) views.find(({ panel }) => !panel.hidden)?.take([...data.files]);
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("paste", (event) => receive(event, event.clipboardData));

for (const show of document.querySelectorAll<HTMLInputElement>("[data-shows]")) {
  show.addEventListener("change", () => {
    for (const id of show.dataset.shows?.split(" ") ?? [])
      byId(id, HTMLInputElement).type = show.checked ? "text" : "password";
  });
}

// These came with the last of what the engine needs: Safari 16.4 and Firefox 113.
if ("DecompressionStream" in window && "WebAssembly" in window) {
  byId("cannot-run", HTMLElement).remove();
  byId("app", HTMLElement).hidden = false;
  // It is ready by the time that it is needed, and a failure is told then.
  compiledEngine().catch(() => undefined);
}
