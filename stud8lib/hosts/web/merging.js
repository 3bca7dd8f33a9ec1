// Adds work from elsewhere to the work that is in this browser, so that neither is lost.

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const distinct = (items) => items.filter((one, i) => items.findIndex((x) => same(x, one)) === i);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** What is on show here stays. The other work is set aside, for the widget's "Bring back". */
function work(ours, theirs) {
  const isBlank = same(ours.work ?? {}, {});
  const [shown, other] = isBlank ? [theirs, ours] : [ours, theirs];
  const aside = [...(other.aside ?? []), ...(shown.aside ?? [])];
  const known = [{}, shown.work, ...aside.map(([, one]) => one)];
  const clash = !known.some((one) => same(one, other.work ?? {}));
  if (clash) aside.push(["imported", other.work]);
  return [{ ...shown, aside: distinct(aside), done: Boolean(ours.done || theirs.done) }, clash];
}

/** A house of the reader's own that has to give way stays in the list of houses. */
function house(ours, theirs) {
  const owned = [theirs.own, ours.own, ...(theirs.others ?? []), ...(ours.others ?? [])];
  const [own = null, ...others] = distinct(owned.filter(Boolean));
  return [{ version: 2, chosen: theirs.chosen, own, others }];
}

function code(ours, theirs) {
  const other = `# Your other version:\n${theirs.code.replace(/^/gm, "# ")}`;
  if (ours.code.includes(other)) return [ours];
  return [{ ...ours, code: `${ours.code}\n\n${other}` }];
}

// An entry that isn't here yet is taken, and one that is here stays. The kinds below get more than
// that. Each has the newest version that this edition knows, what to call so many of them, and how
// to make one record of two.
const KINDS = {
  work: [1, (count) => `your work in ${counted(count, "place")}`, work],
  paper: [1, (count) => counted(count, "homework paper")],
  done: [1, (count) => counted(count, "finished chapter"), (ours) => [ours]],
  code: [1, (count) => counted(count, "edited cell"), code],
  sprint: [
    1,
    () => "your best sprint",
    (ours, theirs) => [theirs.best > ours.best ? theirs : ours],
  ],
  check: [1, () => "your score in the players' check", (ours) => [ours]],
  house: [2, () => "your house rules", house],
  place: [1, null, (_, theirs) => [theirs]],
};

/** Two papers can't be made one, so the newcomer gets a number: "ann 2", or else "ann 3"… */
function numbered(name, theirs, stored) {
  let number = 2;
  while (![theirs, ""].includes(stored(`${name} ${number}`))) number += 1;
  return `${name} ${number}`;
}

/** The name and the text to store, and whether two lots of work clashed. It throws if it can't
 * read one. */
function mergeOne(name, kind, theirs, stored) {
  const ours = stored(name);
  if (!ours || ours === theirs || !KINDS[kind]) return [name, ours || theirs];
  const [newest, , both] = KINDS[kind];
  const records = [ours, theirs].map((text) => JSON.parse(text));
  if (!records.every(({ version }) => version <= newest)) throw new Error("A newer version");
  if (!both) return [numbered(name, theirs, stored), theirs];
  const [record, clash] = both(...records);
  return [name, same(record, records[0]) ? ours : JSON.stringify(record), clash];
}

/** `entries` are pairs of a storage key and its text. Gives the pairs to write, and what to say. */
export function merge(entries, stored) {
  const [changes, arrived, renamed, trouble] = [new Map(), {}, [], { work: 0, unread: 0 }];
  const current = (key) => changes.get(key) ?? stored(key);
  for (const [name, theirs] of entries) {
    const kind = name.match(/^stud8\.book:.*?\/?:([a-z]+)/)?.[1];
    try {
      const [key, text, clash] = mergeOne(name, kind, theirs, current);
      if (text === current(key)) continue;
      changes.set(key, text);
      if (KINDS[kind]?.[1]) arrived[kind] = (arrived[kind] ?? 0) + 1;
      if (key !== name) renamed.push(`“${key.replace(/^.*?:paper\/\w+\//, "")}”`);
      if (clash) trouble.work += 1;
    } catch {
      trouble.unread += 1;
    }
  }
  const things = Object.entries(arrived).map(([kind, count]) => KINDS[kind][1](count));
  const said = [
    things.length && `This brought in ${new Intl.ListFormat("en-GB").format(things)}.`,
    trouble.work &&
      `In ${counted(trouble.work, "place")} you had done something else here, and that stays on ` +
        "show. To see the other, bring it back from the ⋯ menu there.",
    renamed.length &&
      "A different paper was here under the same name. To open the one that you brought in, " +
        `give your name as ${renamed.join(" or ")}.`,
    trouble.unread &&
      `Left out: ${counted(trouble.unread, "record")} that can't be merged, because one side is ` +
        "damaged or from a newer edition of the book.",
  ];
  return { changes: [...changes], said: said.filter(Boolean).join(" ") };
}
