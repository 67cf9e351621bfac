// Steps through the page's figures. Each is a list of [start, count] slices of lines.
const { lines, figures } = JSON.parse(document.getElementById("data").textContent);
const stage = document.querySelector("main");
const slider = document.querySelector("input");
const [back, forward] = document.querySelectorAll("button");
let current = 0;

function show(wanted) {
  current = Math.max(0, Math.min(figures.length - 1, wanted));
  stage.innerHTML = figures[current]
    .flatMap(([start, count]) => lines.slice(start, start + count))
    .join("\n");
  document.querySelector("nav p").textContent = stage.querySelector("title").textContent;
  slider.valueAsNumber = current;
  back.disabled = current === 0;
  forward.disabled = current === figures.length - 1;
  document.querySelector("output").value = `${current} / ${figures.length - 1}`;
  const marks = ".fault, .insertion-point, .inserted, .deleted, .changed, .moved, .subject";
  const focus = stage.querySelector(marks) ?? (current === 0 ? stage.querySelector(".block") : null);
  focus?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

document.addEventListener("keydown", (event) => {
  const wanted = {
    ArrowLeft: current - 1,
    ArrowRight: current + 1,
    PageUp: current - 1,
    PageDown: current + 1,
    Home: 0,
    End: figures.length,
  }[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
});
back.onclick = () => show(current - 1);
forward.onclick = () => show(current + 1);
slider.oninput = () => show(slider.valueAsNumber);
slider.max = String(figures.length - 1);
show(0);
