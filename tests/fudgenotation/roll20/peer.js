// Reads [{formula, draws}] as JSON, and prints what an independent Roll20 parser makes of each.
// A draw is a number from 0 to 1, which stands for one die's face.
import process from "node:process";
import { json } from "node:stream/consumers";

import parser from "@3d-dice/dice-roller-parser";

const answers = (await json(process.stdin)).map(({ formula, draws }) => {
  let used = 0;
  const roller = new parser.DiceRoller(() => draws[used++] ?? 0.5);
  // The parser skips what it cannot read at the end, so the formula goes in parentheses.
  const total = roller.roll(`(${formula})`).value;
  return { total, used };
});
process.stdout.write(JSON.stringify(answers));
