import type { Survey } from '../survey/survey.js';

/** A survey of a square of land whose side is given in km. */
export function squareSurvey(
  side: number,
  x: number[],
  y: number[],
  about: Pick<Survey, 'values' | 'name' | 'unit'>,
): Survey {
  const corners = [
    [0, 0],
    [side, 0],
    [side, side],
    [0, side],
    [0, 0],
  ];
  return {
    ...about,
    x,
    y,
    points: { columns: [x, y] },
    distanceUnit: 'km',
    outline: { type: 'Polygon', coordinates: [corners] },
    extent: [0, 0, side, side],
    side,
  };
}

/** Some of a survey's rows, in the order given. */
export function rowsOf(survey: Survey, rows: readonly number[]): Survey {
  const [x, y, values] = [survey.x, survey.y, survey.values].map((cells) =>
    cells.length ? rows.map((row) => cells[row]) : [],
  );
  return { ...survey, x, y, points: { columns: [x, y] }, values };
}

/** The place at these shares of a survey's width and height. */
export function placeIn({ extent: [xMin, yMin, xMax, yMax] }: Survey, east: number, north: number): [number, number] {
  return [xMin + east * (xMax - xMin), yMin + north * (yMax - yMin)];
}
