// Fills a side bet's lines from one of its usual paytables.

for (const button of document.querySelectorAll("[data-pays]")) {
  button.addEventListener("click", () => {
    const fields = button.form.elements;
    fields[button.dataset.bet].checked = true;
    for (const [name, pays] of Object.entries(JSON.parse(button.dataset.pays))) fields[name].value = pays;
  });
}
