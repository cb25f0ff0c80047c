import type { TemplateResult } from 'lit';
import { fit } from '../../lib/index.js';
import { rounded, slider, type Table } from '../kit/index.js';
import { shapeOf, type Shape } from '../survey/families.js';
import { SurveyFigure, surveySettings } from '../survey/figure.js';
import { drawField, reserve, RESERVE_TRUTH, type Truth } from '../survey/reserve.js';
import { surveyOf, type Survey } from '../survey/survey.js';

export const truthSettings = {
  ...surveySettings,
  /** The true nugget. Default: the reserve's, or for an author's data the estimate by maximum likelihood. */
  noiseVariance: null as number | null,
  /** The true partial sill, likewise. */
  variance: null as number | null,
  /** The true length-scale, likewise. */
  lengthScale: null as number | null,
};

const positive = { min: Number.MIN_VALUE, max: Number.MAX_VALUE };

export const truthLimits = { noiseVariance: { ...positive, min: 0 }, variance: positive, lengthScale: positive };

export const SHAPE_NAMES: Record<keyof Shape, string> = {
  noiseVariance: 'Nugget',
  variance: 'Partial sill',
  lengthScale: 'Length-scale',
};

export const shapeKeys = Object.keys(SHAPE_NAMES) as (keyof Shape)[];

/** A figure that opens on the forest reserve, where the model behind the data is known. */
export abstract class ReserveFigure<State extends typeof surveySettings> extends SurveyFigure<State> {
  protected read(table: Table | undefined): Survey {
    return table ? surveyOf(table, this.state) : reserve();
  }

  protected resample(survey: Survey, seed: number): Survey {
    return { ...survey, values: drawField(survey.points, this.baseline, seed) };
  }

  /** The truth before the reader changes it. */
  protected get baseline(): Truth {
    const { table, original } = this;
    return this.memo('baseline', [original], () => {
      if (!table) return RESERVE_TRUTH;
      const lengthScale = { min: original.side / 100, max: original.side / 2 };
      const model = fit(original.points, original.values, { kernel: { type: 'exponential', lengthScale } });
      return { ...shapeOf(model), mean: model.coefficients[0] };
    });
  }

  /** Half the survey's side: pairs farther apart than this are few, and all lie near its edges. */
  protected get cutoff(): number {
    return rounded(this.original.side / 2);
  }
}

/** One in which the reader can change that model. */
export abstract class TruthFigure<State extends typeof truthSettings> extends ReserveFigure<State> {
  /** The same object as `baseline` while it has the same numbers. */
  protected get truth(): Truth {
    const { baseline } = this;
    const numbers = shapeKeys.map((key) => this.state[key] ?? baseline[key]);
    const [noiseVariance, variance, lengthScale] = numbers;
    return this.memo('truth', [baseline, ...numbers], () =>
      shapeKeys.every((key, index) => numbers[index] === baseline[key])
        ? baseline
        : { ...baseline, noiseVariance, variance, lengthScale },
    );
  }

  protected truthSlider(
    key: keyof Shape,
    label = SHAPE_NAMES[key],
    format?: (value: number) => string,
  ): TemplateResult {
    const sill = rounded(this.baseline.variance + this.baseline.noiseVariance, 1);
    const { side, distanceUnit: unit } = this.original;
    const options = {
      noiseVariance: { min: 0, max: sill },
      variance: { min: sill / 25, max: 2 * sill, step: sill / 50 },
      lengthScale: { min: rounded(side, 1) / 100, max: rounded(side, 1) / 2, step: rounded(side, 1) / 200, unit },
    };
    return slider(label, this.truth[key], (value) => this.set({ [key]: value } as Partial<State>), {
      ...options[key],
      format,
    });
  }
}
