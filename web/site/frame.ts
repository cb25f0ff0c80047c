// An iframe page shows one figure, with the settings in its query: `curve-fit.html?kernel=matern&theme=dark`.
const { tag } = document.body.dataset;
const figure = Object.assign(document.createElement(tag!), { id: 'figure' });
figure.toggleAttribute('share');

// Only the figure's own settings are taken, so that an address cannot set an attribute such as `onclick`.
const allowed = ['value', 'data', 'theme', ...Object.keys(Reflect.get(figure, 'value'))].map((key) =>
  key.toLowerCase(),
);
for (const [name, text] of new URLSearchParams(location.search)) {
  if (allowed.includes(name.replaceAll('-', ''))) figure.setAttribute(name, text);
}

document.querySelector('main')!.append(figure);
export {};
