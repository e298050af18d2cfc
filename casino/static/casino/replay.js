// Steps through a round's moments, all of which are on the page: by button, slider, arrow key or a line of the record.

const BEAT_MS = 900;
let playing;

const slider = () => document.getElementById("moment");

function show(index) {
  slider().value = index;
  const at = slider().valueAsNumber;
  for (const [number, frame] of document.querySelectorAll(".frame").entries()) frame.hidden = number !== at;
  for (const line of document.querySelectorAll("[data-moment]")) {
    line.ariaCurrent = Number(line.dataset.moment) === at ? "step" : null;
  }
  followInRecord();
}

function followInRecord() {
  const record = document.querySelector(".record");
  record.scrollTop = record.querySelector("[aria-current]").offsetTop - record.clientHeight / 2;
}

function step(by) {
  show(slider().valueAsNumber + by);
}

function play(on) {
  clearInterval(playing);
  document.getElementById("play").textContent = on ? "Pause" : "Play";
  if (on && slider().value === slider().max) show(0);
  playing = on && setInterval(() => (slider().value === slider().max ? play(false) : step(1)), BEAT_MS);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  play(button.id === "play" && !playing);
  if (button.dataset.step) step(Number(button.dataset.step));
  if (button.dataset.moment) show(button.dataset.moment);
});

document.addEventListener("input", ({ target }) => target === slider() && show(target.value));

document.addEventListener("keydown", ({ key, altKey, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !altKey && !target.closest("input, dialog")) step(by);
});

followInRecord();
