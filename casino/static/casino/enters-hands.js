// A table without a rule set enters no hands, so its box is empty and cannot be ticked.

const ruleSet = document.getElementById("id_rule_set");
const box = document.getElementById("id_enters_hands");

function follow() {
  if (box.disabled || !ruleSet.value) box.checked = Boolean(ruleSet.value);
  box.disabled = !ruleSet.value;
}

ruleSet.addEventListener("change", follow);
follow();
