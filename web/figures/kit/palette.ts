import { interpolateMagma, interpolatePuOr, interpolateViridis } from 'd3-scale-chromatic';

/** CSS colours that follow the theme. The hues are Okabe and Ito's, which colour-blind readers can tell apart. */
export const colors = {
  ink: 'var(--ink)',
  muted: 'var(--muted)',
  faint: 'var(--faint)',
  paper: 'var(--paper)',
  blue: 'var(--blue)',
  orange: 'var(--orange)',
  green: 'var(--green)',
  purple: 'var(--purple)',
  red: 'var(--red)',
} as const;

/** For curves that only need telling apart. */
export const series = [colors.blue, colors.orange, colors.green, colors.purple, colors.red];

/** One ramp for each kind of quantity, from 0 to 1. */
export const ramps = {
  value: interpolateViridis,
  uncertainty: interpolateMagma,
  signed: (share: number) => interpolatePuOr(share),
};
