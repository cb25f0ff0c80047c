// Functions that run in the page, on a figure. Each must stand alone, since only its text is sent.

/** Waits for the drawing that follows a change, but not for long work. */
export async function drawn(figure) {
  do await new Promise(requestAnimationFrame);
  while (figure.isUpdatePending || figure.shadowRoot.querySelector('.waiting'));
}

/** What a reader would see as broken. */
export function faults(figure) {
  const root = figure.shadowRoot;
  const shown = [...root.querySelectorAll('svg, .summary, .legend, .controls, table')].map((part) => part.outerHTML);
  return {
    error: root.querySelector('.error')?.textContent,
    nonsense: /.{0,40}(NaN|undefined|Infinity|\[object).{0,20}/.exec(shown.join(' '))?.[0],
  };
}

/** The labels of plots that reach outside their figure. */
export function clippedLabels(figure) {
  const { left, right } = figure.getBoundingClientRect();
  return [...figure.shadowRoot.querySelectorAll('.axes text, .legend span, button, label, table')]
    .filter((part) => {
      const box = part.getBoundingClientRect();
      return box.width && (box.left < left - 3 || box.right > right + 3);
    })
    .map((part) => part.textContent.trim());
}

/** Takes each control in turn through its extremes, resetting between controls. Gives what went wrong. */
export async function workControls(figure) {
  const problems: string[] = [];
  const controls = () => [...figure.shadowRoot.querySelectorAll('.controls :is(input, select, button)')];
  const settle = async () => {
    await figure.updateComplete;
    await Promise.all([...figure.shadowRoot.querySelectorAll('kriglet-plot')].map((plot) => plot.updateComplete));
  };
  for (let index = 0; index < controls().length; index++) {
    const control = controls()[index];
    const name = (control.closest('label') ?? control).textContent.trim().replace(/\s+/g, ' ');
    const options = control.options && [...control.options].map(({ value }) => value);
    for (const value of control.disabled
      ? []
      : (options ?? (control.type === 'range' ? [control.min, control.max] : [null]))) {
      if (value === null) control.click();
      else Object.assign(control, { value }).dispatchEvent(new Event('input', { bubbles: true }));
      await settle();
      // What a control can set must also be accepted from a shared address.
      figure.value = JSON.parse(JSON.stringify(figure.value));
      const { error, nonsense } = globalThis.faults(figure);
      if (error ?? nonsense) problems.push(`${name} at ${value}: ${error ?? nonsense}`);
    }
    figure.reset();
    await settle();
  }
  return problems;
}
