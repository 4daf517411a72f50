/* global document */
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const search = document.getElementById('search');
let rule = null;
function filter() {
  const levels = all('#levels :checked').map(box => box.value);
  const words = search.value.toLowerCase();
  const heading = (item, group) => item.closest(group).firstElementChild.textContent;
  for (const item of all('.finding')) {
    const text = heading(item, '.file') + heading(item, '.turn') + item.textContent;
    item.hidden = !levels.includes(item.dataset.level) ||
      (rule !== null && item.dataset.rule !== rule) || !text.toLowerCase().includes(words);
  }
  for (const group of all('.turn, .file'))
    group.hidden = !group.querySelector('.finding:not([hidden])');
  for (const bar of all('#rules button'))
    bar.setAttribute('aria-pressed', bar.value === rule);
  document.getElementById('shown').textContent =
    `Showing ${all('.finding:not([hidden])').length} of ${all('.finding').length}`;
}
for (const bar of all('#rules button'))
  bar.onclick = () => { rule = rule === bar.value ? null : bar.value; filter(); };
document.addEventListener('input', filter);
filter();
