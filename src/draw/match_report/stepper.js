// Steps through a report's replays. It is JavaScript, typed by comments, since Rust alone must build the report.

/** @param {HTMLDetailsElement} replay */
function unpack(replay) {
  const template = replay.querySelector("template");
  if (!template) return;
  template.replaceWith(template.content);
  const slider = replay.querySelector("input");
  const counter = replay.querySelector("output");
  if (!slider || !counter) return;
  const showStep = () => {
    const step = slider.valueAsNumber;
    counter.value = `${step} of ${slider.max}`;
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (replay.querySelectorAll("[data-first]"))) {
      const isSeen = Number(part.dataset.first) <= step && step <= Number(part.dataset.last);
      part.style.display = isSeen ? "" : "none";
    }
  };
  slider.oninput = showStep;
  for (const button of replay.querySelectorAll("button")) {
    button.onclick = () => {
      slider.valueAsNumber += Number(button.dataset.step);
      showStep();
    };
  }
  showStep();
}

function openLinkedReplay() {
  const linked = document.getElementById(location.hash.slice(1));
  if (!(linked instanceof HTMLDetailsElement)) return;
  linked.open = true;
  unpack(linked);
  linked.scrollIntoView();
}

for (const replay of document.querySelectorAll("details")) replay.ontoggle = () => unpack(replay);
onhashchange = openLinkedReplay;
openLinkedReplay();
