/** What was likely meant, where the parser has met the grammar of another language. */

import type { Cursor } from "./cursor.ts";
import { MID_LINE } from "./tokens.ts";

/** The cursor stands at a token that does not fit. */
export function habitAt(cursor: Cursor): string | undefined {
  const [third, second, previous, next] = [-3, -2, -1, 0].map((distance) => cursor.rawKind(distance));
  const isDoubled = (symbol: string): boolean => previous === symbol && next === symbol && cursor.touchesPrevious();
  if (isDoubled("&")) return "write 'and' for '&&'";
  if (isDoubled("|")) return "write 'or' for '||'";
  if ((previous === "+" || previous === "-") && second === previous && third !== previous && cursor.touchesPrevious(-1))
    return `Mojo has no '${previous}${previous}'; write '${previous}= 1'`;
  if (cursor.rawWord(-1) === "print" && (next === "string" || next === "name") && !cursor.at("newline"))
    return "'print' is a function; write 'print(...)'";
  if (cursor.at("for") && previous !== "def" && cursor.indent() === MID_LINE)
    return "Mojo has no generator expressions; write '[... for ...]'";
  if (previous === ">" && third === "<" && cursor.touchesPrevious(-3) && /^[A-Z]/.test(cursor.rawWord(-4)))
    return `parameters go in square brackets, as in '${cursor.rawWord(-4)}[${cursor.rawWord(-2)}]'`;
  return undefined;
}
