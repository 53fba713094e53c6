/** Runs a line program of DWARF 4, as section 6.2 of the standard describes. */

import { Reader } from "./bytes.ts";

/** What holds from an address on. A line of zero is not known. */
export interface LineRow {
  readonly address: number;
  readonly file: number;
  readonly line: number;
  readonly column: number;
  /** Nothing does: a run of code ends here. */
  readonly isEnd: boolean;
}

export interface LineTable {
  /** They are numbered from 1. */
  readonly files: readonly string[];
  readonly rows: readonly LineRow[];
}

const Standard = {
  copy: 1,
  advanceAddress: 2,
  advanceLine: 3,
  file: 4,
  column: 5,
  addConstant: 8,
  addFixed: 9,
} as const;
const Extended = { end: 1, address: 2 } as const;

function readFiles(reader: Reader): string[] {
  const folders = [""];
  for (let folder = reader.text(); folder; folder = reader.text()) folders.push(`${folder}/`);
  const files = [""];
  for (let name = reader.text(); name; name = reader.text()) {
    const [folder] = [reader.varying(), reader.varying(), reader.varying()];
    files.push(folders[folder] + name);
  }
  return files;
}

export function readLines(section: Uint8Array, start: number): LineTable {
  const reader = new Reader(section, start);
  const [length, , headerLength, stride, , , lineBase, lineRange, opcodeBase] = [4, 2, 4, 1, 1, 1, 1, 1, 1].map(
    (size) => reader.unsigned(size),
  );
  const operandCounts = Array.from({ length: opcodeBase - 1 }, () => reader.unsigned(1));
  const files = readFiles(reader);
  reader.at = start + 10 + headerLength;

  const rows: LineRow[] = [];
  let [address, file, line, column] = [0, 1, 1, 0];
  const addRow = (isEnd: boolean): number => rows.push({ address, file, line, column, isEnd });
  while (reader.at < start + 4 + length) {
    const opcode = reader.unsigned(1);
    if (opcode >= opcodeBase) {
      address += stride * Math.floor((opcode - opcodeBase) / lineRange);
      line += ((lineBase << 24) >> 24) + ((opcode - opcodeBase) % lineRange);
      addRow(false);
    } else if (opcode === 0) {
      const size = reader.varying();
      const [next, extended] = [reader.at + size, reader.unsigned(1)];
      if (extended === Extended.address) address = reader.unsigned(8);
      if (extended === Extended.end) {
        addRow(true);
        [address, file, line, column] = [0, 1, 1, 0];
      }
      reader.at = next;
    } else if (opcode === Standard.copy) addRow(false);
    else if (opcode === Standard.advanceAddress) address += stride * reader.varying();
    else if (opcode === Standard.advanceLine) line += reader.varying(true);
    else if (opcode === Standard.file) file = reader.varying();
    else if (opcode === Standard.column) column = reader.varying();
    else if (opcode === Standard.addConstant) address += stride * Math.floor((255 - opcodeBase) / lineRange);
    else if (opcode === Standard.addFixed) address += reader.unsigned(2);
    else for (let i = 0; i < operandCounts[opcode - 1]; i++) reader.varying();
  }
  return { files, rows };
}
