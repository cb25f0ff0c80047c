import type { TemplateResult } from 'lit';
import { button, Figure, type Table } from '../kit/index.js';
import { description, type Survey } from './survey.js';

export const surveySettings = {
  ...description,
  /** 0 shows the data. Any other number simulates a survey like it. */
  seed: 0,
};

/** A figure of a survey: the author's, an example, or a new sample like either. */
export abstract class SurveyFigure<State extends typeof surveySettings> extends Figure<State> {
  /** The survey in the author's table, or without one the example. */
  protected abstract read(table: Table | undefined): Survey;

  protected abstract resample(survey: Survey, seed: number): Survey;

  /** The settings that `read` depends on. */
  protected get describedBy(): unknown[] {
    const { column, unit, distanceUnit, outline } = this.state;
    return [column, unit, distanceUnit, outline];
  }

  /** The data itself, whatever the seed. */
  protected get original(): Survey {
    const { table } = this;
    return this.memo('original', [table, ...this.describedBy], () => this.read(table));
  }

  protected get survey(): Survey {
    const [{ original }, { seed }] = [this, this.state];
    return this.memo('survey', [original, seed], () => (seed ? this.resample(original, seed) : original));
  }

  protected newSample(label = 'New sample', alongside: Partial<State> = {}): TemplateResult {
    return button(label, () => this.set({ ...alongside, seed: this.state.seed + 1 }));
  }
}
