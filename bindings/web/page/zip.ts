// Puts files into ZIP archives. Encrypted data does not compress, so they are stored as they are, and an archive is
// only a list of Blobs, which the browser may keep on its disk.

export interface Member {
  name: string;
  contents: Blob;
  checksum: number;
}

/** Some programs read the format's 32 and 16 bits as signed. */
const MOST_BYTES = 2e9;
const MOST_MEMBERS = 30_000;
const VERSION = 20;
const NAME_IS_UTF8 = 1 << 11;

const short = (value: number) => [value & 0xff, (value >>> 8) & 0xff];
const long = (value: number) => [...short(value), ...short(value >>> 16)];

function dosTime(now: Date) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  return [...short(time), ...short(date)];
}

function archiveOf(members: Member[]): Blob {
  const parts: BlobPart[] = [];
  const directory: number[] = [];
  const time = dosTime(new Date());
  let offset = 0;
  for (const { name, contents, checksum } of members) {
    const text = [...new TextEncoder().encode(name)];
    const sizes = [long(contents.size), long(contents.size), short(text.length), short(0)].flat();
    const facts = [short(VERSION), short(NAME_IS_UTF8), short(0), time, long(checksum), sizes].flat();
    const header = new Uint8Array([long(0x04034b50), facts, text].flat());
    const unused = [short(0), short(0), short(0), long(0)].flat(); // The comment, the disk, and two attributes.
    directory.push(...[long(0x02014b50), short(VERSION), facts, unused, long(offset), text].flat());
    parts.push(header, contents);
    offset += header.length + contents.size;
  }
  const count = short(members.length);
  const end = [
    long(0x06054b50),
    long(0),
    count,
    count,
    long(directory.length),
    long(offset),
    short(0),
  ].flat();
  return new Blob([...parts, new Uint8Array(directory), new Uint8Array(end)]);
}

/** No two are then one file, even where case and the spelling of accents are ignored, and none is in a folder. */
function withDistinctNames(members: Member[]): Member[] {
  const taken = new Set<string>();
  return members.map((member) => {
    const wanted = member.name.normalize().replace(/[\\/:*?"<>|\p{Cc}]/gu, "_");
    let name = wanted;
    for (let n = 2; taken.has(name.toLowerCase()); ++n) name = wanted.replace(/(\.[^.]*)?$/, `-${n}$1`);
    taken.add(name.toLowerCase());
    return { ...member, name };
  });
}

/** One archive, unless that would be too large. */
export function archivesOf(members: Member[], stem: string): File[] {
  const groups: Member[][] = [];
  let bytes = 0;
  for (const member of withDistinctNames(members)) {
    const last = groups.at(-1);
    bytes += member.contents.size;
    if (last && bytes <= MOST_BYTES && last.length < MOST_MEMBERS) {
      last.push(member);
    } else {
      groups.push([member]);
      bytes = member.contents.size;
    }
  }
  return groups.map((group, i) => new File([archiveOf(group)], `${stem}${i > 0 ? `-${i + 1}` : ""}.zip`));
}
