// Sends the form without leaving the page, so that the file is still chosen after a preview.

const form = document.querySelector("#upload");
const outcome = document.querySelector("#outcome");
const { kind, file, encoding, dates, decimal, supersede } = form.elements;
let sentName = null;

function offerSuperseding() {
  if (!supersede) return;
  supersede.value = "";
  supersede.closest("label").hidden = kind.value !== "history";
}

// What was said of one file's columns, or of why it supersedes, is not said of the next.
for (const field of [kind, file, encoding]) field.addEventListener("change", () => outcome.replaceChildren());
for (const field of [kind, file]) field.addEventListener("change", offerSuperseding);
offerSuperseding();

// Nor is how it was written, unless it is the same file, mended.
file.addEventListener("change", () => {
  if (sentName === null || sentName === file.files[0]?.name) return;
  for (const field of [encoding, dates, decimal]) field.value = "";
  sentName = null;
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new FormData(form, event.submitter);
  sentName = file.files[0].name;
  const controls = [...form.querySelectorAll("button"), kind, file, encoding];
  for (const control of controls) control.disabled = true;
  outcome.textContent = "Reading the file…";
  try {
    const reply = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const answer = page.querySelector("#outcome");
    if (answer) outcome.replaceChildren(...answer.childNodes);
    else
      outcome.textContent =
        reply.status === 413
          ? "The file is too large. Split it."
          : "That did not finish. Reload the page, and send the file again: that adds only what is missing.";
    if (body.has("import") && form.elements.pin) form.elements.pin.value = "";
  } catch {
    outcome.textContent =
      "No answer came. If the file has changed, choose it again. Sending it again adds only what is missing.";
  }
  for (const control of controls) control.disabled = false;
});
