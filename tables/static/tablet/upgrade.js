// Brings up to date what an earlier release kept on the device. It is drawn before the server has answered.

const FIRST_RELEASE = "pitbook.tablet"; // in localStorage
const USUAL_KEYS = { hit: "h", stand: "s", double: "d", split: "p", surrender: "r" };

export const keptByFirstRelease = () => localStorage.getItem(FIRST_RELEASE);
export const forgetFirstRelease = () => localStorage.removeItem(FIRST_RELEASE);

export function upgraded(kept) {
  if (!kept) return kept;
  const { news, ...state } = kept;
  if (state.table) upgradeTable(state.table);
  if (state.round?.prompt) {
    state.round.prompt.begun ??= Boolean(state.round.play);
    state.round.prompt.insured ??= [];
    state.round.prompt.waiting ??= [];
  }
  state.queue = state.queue.map(({ late, ...tap }) => (late ? { ...tap, changes: true } : tap));
  return state;
}

function upgradeTable(table) {
  table.fewer_taps ??= "";
  table.paid_round ??= table.old_round;
  table.box_limit ??= false;
  for (const approval of table.approvals) approval.outcome ??= approval.status;
  table.cards ??= null;
  table.carrier_signs ??= false;
  for (const slip of table.slips) slip.carrier_signed ??= false;
  table.marker_controls ??= false;
  table.side_limits ??= sideLimitsOf(table);
  if (!table.keys) return;
  table.keys.side_bet_names ??= {};
  table.keys.award_titles ??= {};
  table.keys.following_kinds ??= ["tip", "bystander"];
  table.keys.moves ??= movesOf(table.keys);
  for (const move of table.keys.moves) move.followed ??= ["double", "split"].includes(move.name);
  table.keys.bets_on_a_card ??= table.rules.game === "home_pontoon";
}

/** Release 0.1.0 had one pair of limits for every side bet. */
function sideLimitsOf({ keys, limits }) {
  const names = keys?.side_bets ?? [];
  return Object.fromEntries(names.map((name) => [name, { min: limits.min_side, max: limits.max_side }]));
}

/** Release 0.1.0 had only the usual moves, and kept the game's word for each. */
function movesOf({ words, raises_for_less }) {
  return Object.entries(USUAL_KEYS)
    .filter(([name]) => words[name])
    .map(([name, key]) => ({ name, word: words[name], key, for_less: name === "double" && raises_for_less }));
}
