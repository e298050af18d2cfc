// How a card looks. Suits differ in shape and in fill, so that colour is never needed.

import { el } from "../pitbook/dom.js";

export const UNSEEN = "??";
export const RANKS = [..."A23456789TJQK"];
export const SUITS = { S: ["♠", "spades"], H: ["♡", "hearts"], C: ["♣", "clubs"], D: ["♢", "diamonds"] };
const NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

export const isCard = (entry) => /^([A2-9TJQK][SHDC]|\?\?)$/.test(entry);
export const rankText = (rank) => (rank === "T" ? "10" : rank);
export const cardText = (card) => (card === UNSEEN ? "Face down" : rankText(card[0]) + SUITS[card[1]][0]);
export const cardName = (card) =>
  card === UNSEEN ? "face down" : `${NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;

export function face([rank, suit]) {
  return [el("b", {}, rankText(rank)), el("i", {}, `${SUITS[suit][0]}\ufe0e`)];
}

export function cardView(card) {
  const attributes = { class: "card", role: "img", "aria-label": cardName(card), "data-suit": card[1] };
  return el("span", attributes, card !== UNSEEN && face(card));
}
