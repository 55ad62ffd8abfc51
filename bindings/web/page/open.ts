// The Open view: a card for each file, and the form that takes their keys.
import { button, byId, element, figure, note, onPicked, problem, saveButton } from "./dom";
import type { Facts, KeyText, Opened, Refusal } from "./engine";
import { noteOnDamage, noteOnHeif, notesOn } from "./notices";
import { refuse } from "./refusal";
import { attempt } from "./runner";
import { derivedName, listText, shareText } from "./wording";
import { call, previewOf, work } from "./work";
import { archivesOf, type Member } from "./zip";

interface Card {
  file: File;
  sidecar?: File | undefined;
  facts?: Facts;
  before?: HTMLElement;
  refusal?: Refusal;
  result?: { opened: Omit<Opened, "bytes" | "pixels">; saved: Member; after?: HTMLElement; isHeif: boolean };
  salvage: boolean;
  allowChaos: boolean;
}

const SLOT = { key: 1, passphrase: 2, recipient: 3 };
const MAX_KEY_FILE_BYTES = 1 << 16;

const list = byId("cards", HTMLElement);
const form = byId("unlock", HTMLFormElement);
const passphrase = byId("passphrase", HTMLInputElement);
const formProblem = byId("unlock-problem", HTMLElement);

let cards: Card[] = [];
let keyFiles: File[] = [];

const lockedCards = () => cards.filter((card) => card.facts && !card.result);
const takesPassphrase = (card: Card) => card.facts?.slots.includes(SLOT.passphrase) === true;

function describe({ form, layers, packed, picture, sidecar, slots }: Facts): string {
  const what = {
    exact: `An encrypted ${packed ? "file or picture" : "picture"}, which comes back bit for bit.`,
    robust: "A picture encrypted to survive JPEG. What is hidden comes back with some loss.",
    veiled: sidecar
      ? "A sidecar, which holds the sealed original of a veiled picture."
      : "A veiled picture: a covered copy, with its sealed original.",
  }[form];
  const part =
    picture && !packed
      ? `${shareText(picture.coveredShare)} of its ${picture.width} × ${picture.height} pixels are hidden.`
      : "";
  const more = layers > 1 ? `It has ${layers} layers, which open one at a time.` : "";
  const key = {
    [SLOT.passphrase]: "a passphrase",
    [SLOT.key]: "a key file",
    [SLOT.recipient]:
      slots.length > 1 ? `the key file of one of its ${slots.length} recipients` : "its recipient’s key file",
  }[slots[0] ?? 0];
  return `${what} ${part} ${more} It opens with ${key ?? "a kind of key that this page does not know"}.`;
}

function noteOnResult({ facts }: Card, { damage, sendersName }: Partial<Opened>): HTMLElement {
  if (damage) return noteOnDamage(damage);
  if (sendersName !== undefined) {
    const called = sendersName && `, which its sender called “\u2068${sendersName}\u2069”`;
    return note("good", "Opened", `This is the identical file${called}.`);
  }
  const robust = facts?.form === "robust";
  return note("good", "Opened", robust ? "The hidden part verifies." : "Every hidden pixel is as it was.");
}

/** The picture's card becomes its sidecar's. */
function openAlone(card: Card, sidecar: File, facts: Facts) {
  Object.assign(card, {
    file: sidecar,
    sidecar: undefined,
    before: undefined,
    facts: { ...facts, sidecar: true },
  });
  return unlock([card]);
}

function actionsFor(card: Card): HTMLElement[] {
  const retry = (text: string, option: "salvage" | "allowChaos") =>
    button(text, "primary", () => {
      card[option] = true;
      return unlock([card]);
    });
  const { facts, sidecar } = card;
  const remedy = card.refusal?.remedy;
  if (facts && remedy === "salvage") return [retry("Salvage what is left", "salvage")];
  if (remedy === "allow-chaos") return [retry("Open it anyway", "allowChaos")];
  if (facts && sidecar && remedy === "open-sidecar-alone")
    return [button("Restore from the sidecar alone", "primary", () => openAlone(card, sidecar, facts))];
  if (!card.result) return [];
  const { contents, name } = card.result.saved;
  const saving = saveButton(contents, name);
  if (!card.result.opened.layered) return [saving];
  saving.className = "";
  const peel = () => {
    cards = cards.filter((other) => other !== card);
    return addFiles([new File([contents], name)]);
  };
  return [button("Open the next layer", "primary", peel), saving];
}

function render(card: Card): HTMLElement {
  const remove = button("Remove", "quiet", () => {
    cards = cards.filter((other) => other !== card);
    refresh();
  });
  remove.setAttribute("aria-label", `Remove ${card.file.name}`);
  const name = card.sidecar ? `${card.file.name} + ${card.sidecar.name}` : card.file.name;
  const broken = card.facts?.broken && !card.refusal && !card.result;
  return element(
    "article",
    "card",
    element("header", "", element("h3", "", name), remove),
    ...(card.facts ? [element("p", "facts", describe(card.facts))] : []),
    element("div", "pictures", ...[card.before, card.result?.after].filter((each) => each !== undefined)),
    ...(broken
      ? [note("warning", "The file is truncated or corrupt", "With the key, a part of it may be salvaged.")]
      : []),
    ...problem(card.refusal),
    ...(card.result ? [noteOnResult(card, card.result.opened), ...notesOn(card.result.opened.notices)] : []),
    ...(card.result?.isHeif ? [noteOnHeif()] : []),
    element("div", "actions", ...actionsFor(card)),
  );
}

function refresh(refusal?: Refusal) {
  const locked = lockedCards();
  if (locked.length === 0) passphrase.value = "";
  list.replaceChildren(...cards.map(render));
  const saved = cards.flatMap(({ result }) => result?.saved ?? []);
  const archives = saved.length > 1 ? archivesOf(saved, "restored-files") : [];
  byId("save-opened", HTMLElement).replaceChildren(...archives.map((zip) => saveButton(zip, zip.name)));
  formProblem.replaceChildren(...problem(refusal));
  form.hidden = locked.length === 0 && keyFiles.length === 0;
  byId("passphrase-field", HTMLElement).hidden = !locked.some(takesPassphrase);
  byId("key-file-field", HTMLElement).hidden = locked.every(takesPassphrase) && keyFiles.length === 0;
  byId("key-file-names", HTMLElement).textContent =
    listText(keyFiles.map((file) => file.name)) || "None chosen";
  byId("unlock-button", HTMLButtonElement).disabled = locked.length === 0;
  // Rendering has replaced the element that had the focus.
  const next = [
    "#cards .primary",
    "#passphrase",
    keyFiles.length > 0 ? "#unlock-button" : "#key-files",
    "#open-files",
  ];
  const controls = next.map((selector) => document.querySelector<HTMLElement>(`${selector}:enabled`));
  controls.find((control) => control?.offsetParent)?.focus({ preventScroll: true });
  (list.querySelector(".problem") ?? list.querySelector(".primary"))?.scrollIntoView({ block: "nearest" });
}

async function learn(card: Card, facts: Facts) {
  const picture = facts.pixels ?? (await previewOf(card.file));
  Object.assign(card, {
    facts,
    before: typeof picture === "object" ? figure(picture, "As it was sent") : undefined,
  });
}

/** A sidecar is named after its picture. Without one, it opens alone. */
async function pairSidecars() {
  for (const { file, facts } of lockedCards()) {
    const owner = cards.find((card) => !card.facts && `${card.file.name}.veil` === file.name);
    if (!owner || !facts?.sidecar) continue;
    await learn(owner, { ...facts, sidecar: false });
    Object.assign(owner, { sidecar: file, refusal: undefined });
    cards = cards.filter((card) => card.file !== file);
  }
}

/** By its name too, so that a mistyped key is called so. */
async function isKeyFile(file: File) {
  if (file.size > MAX_KEY_FILE_BYTES) return false;
  return file.name.endsWith(".key") || !(await attempt(() => call("recipientsIn", file)));
}

/** Takes pictures, sidecars and key files alike. */
export async function addFiles(files: File[]) {
  const refusal = await work("Looking at the files…", async () => {
    for (const file of files) {
      if (await isKeyFile(file)) {
        keyFiles.push(file);
        continue;
      }
      const card: Card = { file, salvage: false, allowChaos: false };
      card.refusal = await attempt(async () => learn(card, await call("examine", file)));
      cards.unshift(card);
    }
    await pairSidecars();
  });
  refresh(refusal);
}

async function open(card: Card) {
  const { file, sidecar, salvage, allowChaos } = card;
  const context = byId("context", HTMLInputElement).value;
  const { bytes, pixels, ...opened } = await call("open", file, sidecar, { context, salvage, allowChaos });
  const contents = new Blob([bytes]);
  const name = derivedName(file.name, "restored", opened.extension);
  const saved = { name, contents, checksum: await call("checksum", contents) };
  const picture = pixels ?? (await previewOf(contents));
  const after = typeof picture === "object" ? figure(picture, "Restored") : undefined;
  card.result = { opened, saved, after, isHeif: picture === "heif" };
}

async function unlock(chosen: Card[]) {
  const refusal = await work("Opening…", async () => {
    const keys: KeyText[] = passphrase.value === "" ? [] : [passphrase.value];
    for (const file of keyFiles) keys.push(new Uint8Array(await file.arrayBuffer()));
    if (keys.length === 0)
      refuse(chosen.some(takesPassphrase) ? "Type the passphrase first." : "Choose the key file first.");
    await call("useKeys", keys);
    for (const card of chosen) card.refusal = await attempt(() => open(card));
  });
  if (lockedCards().length === 0) keyFiles = [];
  refresh(refusal);
}

onPicked("open-files", addFiles);
onPicked("key-files", (files) => {
  keyFiles = files;
  refresh();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  return unlock(lockedCards());
});
